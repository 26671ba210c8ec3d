Attribute VB_Name = "Settings"
' Where Python is on this computer. Installing fills in the three texts.
' They are functions because a Const cannot use ChrW, which spells any letter beyond ASCII.
Option Explicit
Option Private Module

Public Function PythonPath() As String
    PythonPath = {python}
End Function

Public Function PythonCommand() As String
    PythonCommand = {command}
End Function

Public Function DllFolder() As String
    DllFolder = {dll_folder}
End Function

Attribute VB_Name = "Loader"
' Takes each call to the one Python that serves every workbook. xlwings' DLL starts that Python,
' and ends it with Excel. What runs is fixed in Settings: nothing here takes it from a caller.
Option Explicit
Option Private Module

Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal fileName As LongPtr) As LongPtr

' A Declare cannot hold a path, so it finds the DLL that LoadLibraryW has already loaded.
#If Win64 Then
    Private Const DLL_NAME As String = "xlwings64-0.37.8.dll"
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings64-0.37.8.dll" ( _
        ByRef outcome As Variant, ByVal commandLine As String, ByVal action As Long) As Long
#Else
    Private Const DLL_NAME As String = "xlwings32-0.37.8.dll"
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings32-0.37.8.dll" ( _
        ByRef outcome As Variant, ByVal commandLine As String, ByVal action As Long) As Long
#End If

Private Const START_PYTHON As Long = 1
Private Const STOP_PYTHON As Long = -1
Private Const CANNOT_START As Long = 1000

' After a failed start. Without it, each formula on a sheet would wait for a failure of its own.
Private Const PAUSE_SECONDS As Long = 10

Private server As Object
Private starts As Long
Private dllLoaded As Boolean
Private startFailure As String
Private pausedUntil As Date

Public Function AskPython(ByVal functionName As String, ByVal arguments As Variant) As Variant
    If WizardIsOpen() Then
        AskPython = CVErr(xlErrName)
        Exit Function
    End If

    Dim request As Variant, reply As Variant
    request = RequestFor(functionName, arguments)
    ' A Python that has died is noticed when a call fails. The second try starts another.
    If Answered(request, reply) Then
        AskPython = CellsFrom(reply)
    ElseIf Answered(request, reply) Then
        AskPython = CellsFrom(reply)
    ElseIf functionName = "ODDSCHECK" Or functionName = "ODDSERRORS" Then
        AskPython = reply
    Else
        AskPython = CVErr(xlErrName)
    End If
End Function

' The wizard calls a function at every keystroke. It also disables the New button.
Private Function WizardIsOpen() As Boolean
    On Error Resume Next
    WizardIsOpen = Not Application.CommandBars("Standard").Controls(1).Enabled
End Function

' Leaves Python's answer in reply, or else the reason why there is none.
Private Function Answered(ByRef request As Variant, ByRef reply As Variant) As Boolean
    Dim unused As Variant
    If (server Is Nothing) And (Now >= pausedUntil) Then StartServer
    If server Is Nothing Then
        reply = startFailure
        Exit Function
    End If

    On Error GoTo Failed
    ' No workbook goes along, since xlwings would search it for code. CVar sends a copy.
    reply = server.CallUDF("xlodds.hosts.excel.server", "answer", CVar(request))
    Answered = True
    Exit Function

Failed:
    reply = "The Python of xlodds failed. Run 'xlodds doctor'. " & Left$(Err.Description, 200)
    Set server = Nothing
    XLPyDLLActivateAuto unused, NumberedCommand(), STOP_PYTHON
End Function

' If Python cannot start, a dialog says why, once.
Private Sub StartServer()
    Dim outcome As Variant, detail As String, alreadyTold As Boolean
    On Error GoTo Failed
    If Not dllLoaded Then LoadDll
    starts = starts + 1
    If XLPyDLLActivateAuto(outcome, NumberedCommand(), START_PYTHON) <> 0 Then
        Err.Raise CANNOT_START, "xlodds", CStr(outcome)
    End If
    Set server = outcome
    startFailure = ""
    Exit Sub

Failed:
    detail = Err.Description
    alreadyTold = (startFailure <> "")
    startFailure = "xlodds cannot start " & PythonPath() & ". If Python has moved, run " & _
        "'xlodds install excel' again. Otherwise 'xlodds doctor' says what to mend."
    If Not alreadyTold Then MsgBox startFailure & vbLf & vbLf & detail, vbExclamation, "xlodds"
    pausedUntil = DateAdd("s", PAUSE_SECONDS, Now)
End Sub

' The DLL keeps one class id for each command, and a dead Python's id may stay taken.
Private Function NumberedCommand() As String
    NumberedCommand = PythonCommand() & " " & CStr(starts)
End Function

Private Sub LoadDll()
    Dim dllPath As String
    dllPath = DllFolder() & "\" & DLL_NAME
    If LoadLibraryW(StrPtr(dllPath)) = 0 Then
        Err.Raise CANNOT_START, "xlodds", dllPath & " is missing or cannot be loaded."
    End If
    dllLoaded = True
End Sub

Attribute VB_Name = "Loader"
' Takes each call to the one Python that serves every workbook. xlwings' DLL starts that Python,
' and ends it with Excel. What runs is fixed in Settings: nothing here takes it from a caller.
Option Explicit
Option Private Module

Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal fileName As LongPtr) As LongPtr

' A Declare cannot hold a path, so it finds the DLL that LoadLibraryW has already loaded.
' The DLL's name holds xlwings' version, so installing fills it in.
#If Win64 Then
    Private Const DLL_NAME As String = {dll_64}
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib {dll_64} ( _
        ByRef outcome As Variant, ByVal commandLine As String, ByVal action As Long) As Long
#Else
    Private Const DLL_NAME As String = {dll_32}
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib {dll_32} ( _
        ByRef outcome As Variant, ByVal commandLine As String, ByVal action As Long) As Long
#End If

Private Const START_PYTHON As Long = 1
Private Const STOP_PYTHON As Long = -1
Private Const CANNOT_START As Long = 1000
Private Const USER_INTERRUPT As Long = 18

' The wait before another try after a failed start, so that a sheet's formulas do not each try.
Private Const PAUSE_SECONDS As Long = 10

Private server As Object
Private starts As Long
Private dllLoaded As Boolean
Private startFailure As String
Private pausedUntil As Date

' Esc cannot stop Python. It would only end this macro, and any that called it, as the answer came.
Public Function AskPython(ByVal functionName As String, ByVal arguments As Variant) As Variant
    Dim cancelKey As Long
    On Error Resume Next ' Excel may refuse a setting to a function in a cell
    cancelKey = Application.EnableCancelKey
    Application.EnableCancelKey = xlDisabled
    AskPython = CVErr(xlErrValue) ' as Excel shows for a function that fails
    AskPython = AnswerTo(functionName, arguments)
    Application.EnableCancelKey = cancelKey
End Function

Private Function AnswerTo(ByVal functionName As String, ByRef arguments As Variant) As Variant
    If AnyIsUncalculated(arguments) Then
        AnswerTo = CVErr(GETTING_DATA)
        Exit Function
    End If

    Dim request As Variant, reply As Variant
    request = RequestFor(functionName, arguments)
    ' A Python that has died is noticed when a call fails. The second try starts another.
    If TryCall(request, reply) Then
        AnswerTo = CellsFrom(reply)
    ElseIf TryCall(request, reply) Then
        AnswerTo = CellsFrom(reply)
    ElseIf functionName = "ODDSCHECK" Or functionName = "ODDSERRORS" Then
        AnswerTo = reply
    Else
        AnswerTo = CVErr(xlErrName)
    End If
End Function

' Leaves Python's answer in reply, or else the reason why there is none.
Private Function TryCall(ByRef request As Variant, ByRef reply As Variant) As Boolean
    If (server Is Nothing) And (Now >= pausedUntil) Then StartServer
    If server Is Nothing Then
        reply = startFailure
        Exit Function
    End If

    On Error GoTo Failed
    ' No workbook is passed, since xlwings would search it for code. CVar sends a copy.
    reply = server.CallUDF("xlodds.hosts.excel.server", "answer", CVar(request))
    TryCall = IsArray(reply)
    If TryCall Then
        startFailure = ""
        If IsPending(reply) Then NotePendingCell
    Else
        ' Python runs but cannot load xlodds, and the reply says why.
        StopServer
        ReportStartFailure CStr(reply), ""
    End If
    Exit Function

Failed:
    reply = "The Python of xlodds failed. Run 'xlodds doctor'. " & Left$(Err.Description, 200)
    If Err.Number <> USER_INTERRUPT Then StopServer
End Function

Private Sub StartServer()
    Dim outcome As Variant, detail As String
    On Error GoTo Failed
    If Not dllLoaded Then LoadDll
    starts = starts + 1
    If XLPyDLLActivateAuto(outcome, NumberedCommand(), START_PYTHON) <> 0 Then
        Err.Raise CANNOT_START, "xlodds", CStr(outcome)
    End If
    Set server = outcome
    Exit Sub

Failed:
    detail = Err.Description
    ReportStartFailure "xlodds cannot start " & PythonPath() & ". " & AdviceFor(detail), detail
End Sub

' These words are xlwings' own. The reason that follows them is Windows', in the user's language.
Private Function AdviceFor(ByVal detail As String) As String
    If InStr(1, detail, "Could not create Python process", vbTextCompare) > 0 Then
        AdviceFor = "If Python has moved, run 'xlodds install excel' again. If it has not, " & _
            "the usual cause is Microsoft Defender's rule 'Block all Office applications from " & _
            "creating child processes': ask your administrator to exclude this Python from it."
    Else
        AdviceFor = "If Python has moved or xlwings was upgraded, run 'xlodds install excel' " & _
            "again. Otherwise 'xlodds doctor' says what to fix."
    End If
End Function

' Shows a dialog, but only for the first of a run of failures.
Private Sub ReportStartFailure(ByVal reason As String, ByVal detail As String)
    Dim alreadyTold As Boolean
    alreadyTold = (startFailure <> "")
    startFailure = reason
    If Not alreadyTold Then MsgBox reason & vbLf & vbLf & detail, vbExclamation, "xlodds"
    pausedUntil = DateAdd("s", PAUSE_SECONDS, Now)
End Sub

Private Sub StopServer()
    Dim unused As Variant
    Set server = Nothing
    XLPyDLLActivateAuto unused, NumberedCommand(), STOP_PYTHON
End Sub

' The DLL keeps one COM class id for each command line, and a dead Python's id may stay registered.
' Numbering the command gives each start an id of its own.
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

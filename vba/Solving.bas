Attribute VB_Name = "Solving"
' Fills in the cells whose answers Python finds in the background.
'
' Such a cell is volatile while it is pending, and a timer recalculates when Python has news.
' No formula is rewritten, so if the timer is lost, F9 or any edit still fills the cells.
Option Explicit
Option Private Module

Private Const TICK_SECONDS As Long = 1

Private hasPendingCell As Boolean
Private hasStatusBar As Boolean
Private nextTick As Date ' 0 while none is scheduled

Public Sub NotePendingCell()
    hasPendingCell = True
End Sub

' A formula may hold two calls, and the one that is ready must not end the other's volatility.
Public Function IsAnyPending() As Boolean
    IsAnyPending = hasPendingCell
End Function

' OnTime fails inside a function, so this is called after each calculation.
Public Sub StartTimer()
    If Not (hasPendingCell Or hasStatusBar) Or nextTick > Now Then Exit Sub
    StopTimer
    On Error Resume Next
    nextTick = DateAdd("s", TICK_SECONDS, Now)
    ' With no latest time, the tick waits for as long as a cell is being edited.
    Application.OnTime nextTick, TickName()
End Sub

' Excel would open the add-in again to run a tick that was left.
Public Sub StopTimer()
    On Error Resume Next
    If nextTick <> 0 Then Application.OnTime nextTick, TickName(), , False
    nextTick = 0
End Sub

Public Sub XloddsTick()
    Dim cancelKey As Long, isManual As Boolean, isCopying As Boolean, advice As String
    nextTick = 0
    On Error Resume Next ' with no workbook open, some of these fail
    cancelKey = Application.EnableCancelKey
    Application.EnableCancelKey = xlDisabled
    isManual = (Application.Calculation = xlCalculationManual)
    isCopying = (Application.CutCopyMode <> 0) ' calculating would end it

    If Not hasPendingCell Then
        ShowStatus ""
    ElseIf isManual And PythonStatus() = "" Then
        ShowStatus "Solved: press F9."
        hasPendingCell = False
    Else
        If isCopying Then advice = "Solved: the cells fill in after you paste or press Esc."
        If Not (isManual Or isCopying) Then UpdateIfDue
        If hasPendingCell And PythonStatus() <> "" Then advice = PythonStatus()
        ShowStatus advice
        If hasPendingCell Then StartTimer
    End If
    Application.EnableCancelKey = cancelKey
End Sub

' Python cancels the solves that no formula asks for between the mark and the sweep.
Private Sub UpdateIfDue()
    Dim reply As Variant
    reply = AskPython("is_update_due", Array())
    If VarType(reply) = vbBoolean Then
        If Not reply Then Exit Sub
    End If
    reply = AskPython("mark", Array())
    hasPendingCell = False
    On Error Resume Next
    Application.Calculate
    reply = AskPython("sweep", Array())
End Sub

Private Function PythonStatus() As String
    Dim reply As Variant
    reply = AskPython("status", Array())
    If VarType(reply) = vbString Then PythonStatus = reply
End Function

Private Sub ShowStatus(ByVal status As String)
    If status <> "" Then
        Application.StatusBar = "xlodds - " & status
    ElseIf hasStatusBar Then
        Application.StatusBar = False
    End If
    hasStatusBar = (status <> "")
End Sub

Private Function TickName() As String
    TickName = "'" & ThisWorkbook.Name & "'!XloddsTick"
End Function

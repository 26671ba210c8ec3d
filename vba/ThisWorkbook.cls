' Listens to Excel's events: each workbook is relinked as it opens, the Function Wizard gets its
' help as soon as Excel will take it, and a calculation that leaves cells pending starts the timer.
Option Explicit

Private WithEvents Host As Application
Private helpIsRegistered As Boolean

' The workbook that is leaving Protected View, if any.
Private waiting As Object

Private Sub Workbook_Open()
    Dim book As Object
    Set Host = Application
    For Each book In Application.Workbooks
        RelinkWorkbook book
    Next book
    ' Application.MacroOptions fails while no workbook is visible, as is usual when add-ins load.
    If Not Application.ActiveWorkbook Is Nothing Then RegisterHelp
End Sub

' Enable Editing raises this event while the Protected View window is still closing, and calls to
' the object model may fail until it has. Microsoft's advice is to wait for WorkbookActivate.
Private Sub Host_WorkbookOpen(ByVal Wb As Workbook)
    If IsInProtectedView(Wb) Then
        Set waiting = Wb
    Else
        RelinkWorkbook Wb
    End If
End Sub

Private Sub Host_WorkbookActivate(ByVal Wb As Workbook)
    If Wb Is waiting Then
        Set waiting = Nothing
        RelinkWorkbook Wb
    End If
    If Not helpIsRegistered Then RegisterHelp
End Sub

Private Sub Host_AfterCalculate()
    StartTimer
End Sub

' AfterCalculate waits for every query and calculation to finish, which in manual mode may be never.
Private Sub Host_SheetCalculate(ByVal Sh As Object)
    StartTimer
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    StopTimer
End Sub

' If Excel cannot even say, waiting is the safer course.
Private Function IsInProtectedView(ByVal book As Object) As Boolean
    Dim viewer As Object
    IsInProtectedView = True
    On Error GoTo Unknown
    For Each viewer In Application.ProtectedViewWindows
        If viewer.Workbook.Name = book.Name Then Exit Function
    Next viewer
    IsInProtectedView = False
Unknown:
End Function

Private Sub RegisterHelp()
    helpIsRegistered = True
    ' The functions work without their help, so no failure here is worth a dialog.
    On Error Resume Next
    DescribeFunctions
    If Err.Number <> 0 Then
        ' Excel still treats the add-in as a hidden workbook. Show it for a moment.
        ThisWorkbook.IsAddin = False
        DescribeFunctions
        ThisWorkbook.IsAddin = True
    End If
    ThisWorkbook.Saved = True
End Sub

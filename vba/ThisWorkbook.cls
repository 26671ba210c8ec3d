' Gives the Function Wizard its help, as soon as Excel will take it: Application.MacroOptions fails
' while no workbook is on show, and none is when add-ins load.
Option Explicit

Private WithEvents Host As Application

Private Sub Workbook_Open()
    If Application.ActiveWorkbook Is Nothing Then
        Set Host = Application
    Else
        OfferHelp
    End If
End Sub

Private Sub Host_WorkbookActivate(ByVal Wb As Workbook)
    Set Host = Nothing
    OfferHelp
End Sub

Private Sub OfferHelp()
    ' The functions work without their help, so nothing here is worth a dialog.
    On Error Resume Next
    DescribeFunctions
    If Err.Number <> 0 Then
        ' Excel has still taken the add-in for a hidden workbook. Show it for a moment.
        ThisWorkbook.IsAddin = False
        DescribeFunctions
        ThisWorkbook.IsAddin = True
    End If
    ThisWorkbook.Saved = True
End Sub

Attribute VB_Name = "Relinking"
' Makes the calls in a workbook that has just opened reach this add-in.
'
' Excel saves a call as a link to the add-in's path, which is wrong on another computer. Other
' programs save the plain name, which Excel may not look up in add-ins until the formula is entered
' again. Nothing here saves a workbook, and one without our functions is only read.
Option Explicit
Option Private Module

' What may stand before a function's name in this workbook and keep Excel from finding it.
Private prefixes As Collection

' A workbook with a link to the add-in was saved by an Excel that had found the functions, so only
' its #NAME? formulas are entered again. In any other, a stored value or IFERROR may hide that a
' call is unresolved, so all of our calls are.
Private hasLink As Boolean

' Excel's calculation mode before the first edit, or 0 while there has been no edit.
Private calculationMode As Long

Public Sub RelinkWorkbook(ByVal book As Object)
    Dim wasSaved As Boolean, hadEvents As Boolean, hadAlerts As Boolean, cancelKey As Long
    Dim definedName As Object, sheet As Object
    If book Is ThisWorkbook Then Exit Sub

    ' A step that fails is skipped, so opening never shows a dialog and the settings are restored.
    On Error Resume Next
    ' Esc would end the macro wherever it was, and leave events off for every workbook.
    cancelKey = Application.EnableCancelKey
    Application.EnableCancelKey = xlDisabled
    wasSaved = book.Saved
    hadEvents = Application.EnableEvents
    hadAlerts = Application.DisplayAlerts
    Application.EnableEvents = False
    Application.DisplayAlerts = False
    calculationMode = 0
    hasLink = False
    Set prefixes = New Collection
    prefixes.Add "_xludf."              ' how Excel marks a function that it did not find
    prefixes.Add "ORG.XLODDS.ADDIN."    ' how LibreOffice 7.4 saves our calls

    RedirectLinks book
    For Each definedName In book.Names
        ReenterName book, definedName
    Next definedName
    For Each sheet In book.Worksheets
        ReenterSheet sheet
    Next sheet

    Application.DisplayAlerts = hadAlerts
    Application.EnableEvents = hadEvents
    ' This recalculates, which may take long, so it comes after the settings are back.
    If calculationMode <> 0 Then Application.Calculation = calculationMode
    If book.Saved <> wasSaved Then book.Saved = wasSaved
    StartTimer ' for a solve that started while events were off
    Application.EnableCancelKey = cancelKey
End Sub

Private Sub RedirectLinks(ByVal book As Object)
    Dim links As Variant, link As Variant
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Sub
    For Each link In links
        If LCase$("/" & Replace(link, "\", "/")) Like "*/xlodds.xlam" Then
            hasLink = True
            If LCase$(link) <> LCase$(ThisWorkbook.FullName) Then RedirectLink book, link
        End If
    Next link
End Sub

Private Sub RedirectLink(ByVal book As Object, ByVal link As String)
    ' A protected sheet can make ChangeLink fail. The path is then cut from the other formulas.
    prefixes.Add "'" & Replace(link, "'", "''") & "'!"
    PauseCalculation
    On Error Resume Next
    book.ChangeLink link, ThisWorkbook.FullName, xlLinkTypeExcelLinks
End Sub

Private Sub ReenterName(ByVal book As Object, ByVal definedName As Object)
    Dim formula As String, plain As String
    ' Unlike RefersTo, the R1C1 form does not depend on which cell is active.
    formula = definedName.RefersToR1C1
    plain = WithoutPrefixes(formula, prefixes)
    If FirstCallIn(plain) = "" Then Exit Sub
    If hasLink And plain = formula Then
        If Not IsErrorValue(book.Worksheets(1).Evaluate(definedName.Name), xlErrName) Then Exit Sub
    End If
    PauseCalculation
    definedName.RefersToR1C1 = plain
End Sub

Private Sub ReenterSheet(ByVal sheet As Object)
    Dim area As Object, cell As Object
    If sheet.ProtectContents Then Exit Sub
    ' SpecialCells raises an error if the sheet has no formulas, which ends this procedure.
    For Each area In sheet.Cells.SpecialCells(xlCellTypeFormulas).Areas
        If HasOurCall(area) Then
            For Each cell In area.Cells
                ReenterCell cell
            Next cell
        End If
    Next area
End Sub

' Every workbook passes through here, so the formulas are read in one go. Those that were filled
' down a column are equal in R1C1 form, and only the first is searched.
Private Function HasOurCall(ByVal area As Object) As Boolean
    Dim formulas As Variant, formula As Variant, previous As String
    formulas = area.FormulaR1C1
    If Not IsArray(formulas) Then formulas = Array(formulas)
    For Each formula In formulas
        If formula <> previous Then
            previous = formula
            HasOurCall = (FirstCallIn(WithoutPrefixes(previous, prefixes)) <> "")
            If HasOurCall Then Exit Function
        End If
    Next formula
End Function

Private Sub ReenterCell(ByVal cell As Object)
    Dim block As Object, formula As String, plain As String, isText As Boolean
    On Error GoTo Skipped
    Set block = cell
    If cell.HasArray Then Set block = cell.CurrentArray
    If block.Row <> cell.Row Or block.Column <> cell.Column Then Exit Sub

    formula = cell.Formula
    plain = WithoutPrefixes(formula, prefixes)
    If FirstCallIn(plain) = "" Then Exit Sub
    If hasLink And plain = formula Then
        If Not IsErrorValue(cell.Value2, xlErrName) Then Exit Sub
    End If

    PauseCalculation
    ' A formula that is entered in a cell formatted as Text would become text.
    isText = (cell.NumberFormat = "@")
    If isText Then cell.NumberFormat = "General"
    If cell.HasArray Then
        ReenterArray block, plain
    Else
        ReenterFormula cell, plain
    End If
    If isText Then cell.NumberFormat = "@"
Skipped:
End Sub

' Only Formula2 keeps a spill. Excel has it from the version in which results first spill.
Private Sub ReenterFormula(ByVal cell As Object, ByVal plain As String)
    Const NO_SUCH_PROPERTY As Long = 438
    On Error Resume Next
    cell.Formula2 = WithoutPrefixes(cell.Formula2, prefixes)
    If Err.Number = NO_SUCH_PROPERTY Then cell.Formula = plain
End Sub

Private Sub ReenterArray(ByVal block As Object, ByVal plain As String)
    Dim prefix As Variant, called As String
    On Error Resume Next
    block.FormulaArray = plain
    If Err.Number = 0 Then Exit Sub

    ' FormulaArray takes only 255 characters. Replace enters an array of any length again, even when
    ' the text stays the same. It is the second choice because it resets the Find dialog's options.
    For Each prefix In prefixes
        block.Replace What:=Replace(prefix, "~", "~~"), Replacement:="", LookAt:=xlPart, _
            MatchCase:=False
    Next prefix
    called = FirstCallIn(plain) & "("
    block.Replace What:=called, Replacement:=called, LookAt:=xlPart, MatchCase:=True
End Sub

' Otherwise each edit would recalculate the formulas that have not been entered again yet.
Private Sub PauseCalculation()
    If calculationMode <> 0 Then Exit Sub
    On Error Resume Next
    calculationMode = Application.Calculation
    Application.Calculation = xlCalculationManual
End Sub

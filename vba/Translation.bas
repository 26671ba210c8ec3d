Attribute VB_Name = "Translation"
' Converts Excel's arguments to plain values for Python, and Python's reply to values for cells.
Option Explicit
Option Private Module

' One longer text in an array of Variants turns the whole result into #VALUE!. Microsoft does not
' say that any version has lifted this limit, so we keep to it in all.
' A text on its own, or in an array of Strings, may be as long as a cell allows.
Private Const LONGEST_IN_VARIANTS As Long = 255

' The function's name, then the value of each argument.
Public Function RequestFor(ByVal functionName As String, ByRef arguments As Variant) As Variant
    Dim request() As Variant, position As Long
    ReDim request(0 To UBound(arguments) + 1)
    request(0) = functionName
    For position = 0 To UBound(arguments)
        If IsObject(arguments(position)) Then
            request(position + 1) = ValuesIn(arguments(position))
        Else
            request(position + 1) = arguments(position)
        End If
    Next position
    RequestFor = request
End Function

' Value2, unlike Value, leaves a date or an amount of money the plain number that it is.
Private Function ValuesIn(ByVal block As Object) As Variant
    If block.Areas.Count > 1 Then
        ' Value2 would give the first area and drop the others.
        ValuesIn = CVErr(xlErrValue)
    ElseIf IsWholeColumns(block) Then
        ValuesIn = block.Resize(FilledHeight(block)).Value2
    Else
        ValuesIn = block.Value2
    End If
End Function

' Whole columns cut off below the sheet's used range. Any other block is returned as it is.
Public Function UsedRowsOf(ByVal block As Object) As Object
    Dim used As Object
    Set UsedRowsOf = block
    If Not IsWholeColumns(block) Then Exit Function
    Set used = block.Worksheet.UsedRange
    Set UsedRowsOf = block.Resize(used.Row + used.Rows.Count - 1)
End Function

Private Function IsWholeColumns(ByVal block As Object) As Boolean
    IsWholeColumns = (block.Rows.Count = block.Worksheet.Rows.Count)
End Function

' The last row of whole columns that holds anything, or 1. End(xlUp) would miss hidden rows.
Private Function FilledHeight(ByVal wholeColumns As Object) As Long
    Dim contents As Variant, down As Long, across As Long
    contents = UsedRowsOf(wholeColumns).Value2

    FilledHeight = 1
    If Not IsArray(contents) Then Exit Function
    For down = UBound(contents, 1) To 2 Step -1
        For across = 1 To UBound(contents, 2)
            If IsFilled(contents(down, across)) Then
                FilledHeight = down
                Exit Function
            End If
        Next across
    Next down
End Function

Private Function IsFilled(ByVal content As Variant) As Boolean
    If VarType(content) = vbString Then
        IsFilled = (content <> "")
    Else
        IsFilled = Not IsEmpty(content)
    End If
End Function

' A reply is a zero-based list: the result's height, its width, then its cells row by row.
' One more item says that Python is still working on the answer.
Public Function IsPending(ByRef reply As Variant) As Boolean
    IsPending = (UBound(reply) > reply(0) * reply(1) + 1)
End Function

Public Function CellsFrom(ByRef reply As Variant) As Variant
    Dim rowCount As Long, columnCount As Long, down As Long, across As Long
    Dim result() As Variant, content As Variant, hasLongText As Boolean, isAllText As Boolean
    rowCount = reply(0)
    columnCount = reply(1)
    If rowCount = 1 And columnCount = 1 Then
        CellsFrom = CellFrom(reply(2))
        Exit Function
    End If

    ReDim result(1 To rowCount, 1 To columnCount)
    isAllText = True
    For down = 1 To rowCount
        For across = 1 To columnCount
            content = CellFrom(reply((down - 1) * columnCount + across + 1))
            If VarType(content) <> vbString Then isAllText = False
            If IsLongText(content) Then hasLongText = True
            result(down, across) = content
        Next across
    Next down

    If hasLongText And isAllText Then
        CellsFrom = AsStrings(result)
        Exit Function
    End If
    If hasLongText Then ReplaceLongTexts result
    CellsFrom = result
End Function

Private Function IsLongText(ByRef content As Variant) As Boolean
    If VarType(content) = vbString Then IsLongText = (Len(content) > LONGEST_IN_VARIANTS)
End Function

Private Function AsStrings(ByRef table() As Variant) As Variant
    Dim texts() As String, down As Long, across As Long
    ReDim texts(1 To UBound(table, 1), 1 To UBound(table, 2))
    For down = 1 To UBound(table, 1)
        For across = 1 To UBound(table, 2)
            texts(down, across) = table(down, across)
        Next across
    Next down
    AsStrings = texts
End Function

' A range that was cut short would still read as a range, so none of it is kept.
Private Sub ReplaceLongTexts(ByRef table() As Variant)
    Dim down As Long, across As Long
    For down = 1 To UBound(table, 1)
        For across = 1 To UBound(table, 2)
            If IsLongText(table(down, across)) Then
                table(down, across) = "Too long for Excel to put beside numbers: " & _
                    "ask for this column alone, by giving its name as the argument show."
            End If
        Next across
    Next down
End Sub

' For 'xlodds doctor': a row of `first` and a text of this length. Beside a text it goes as any of
' our results would, and beside a number as it is, to see what this Excel makes of that.
Public Function XloddsLongText(ByVal first As Variant, ByVal length As Long) As Variant
    If VarType(first) = vbString Then
        XloddsLongText = CellsFrom(Array(1, 2, first, String$(length, "x")))
    Else
        XloddsLongText = Array(first, String$(length, "x"))
    End If
End Function

' Every number arrives as a Double, so a Long is an error's code. Text is always just text.
Private Function CellFrom(ByVal content As Variant) As Variant
    Select Case VarType(content)
        Case vbLong, vbInteger
            CellFrom = CVErr(content)
        Case vbEmpty, vbNull
            ' Excel would show Empty as 0.
            CellFrom = ""
        Case Else
            CellFrom = content
    End Select
End Function

Public Function IsErrorValue(ByRef content As Variant, ByVal errorCode As Long) As Boolean
    If IsError(content) Then IsErrorValue = (CStr(content) = CStr(CVErr(errorCode)))
End Function

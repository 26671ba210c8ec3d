Attribute VB_Name = "Wrappers"
' The worksheet functions, which are all that a workbook sees of the add-in.
' Installing writes one for each function in the registry.
Option Explicit

{wrappers}

"""The one reader of spreadsheets, for class lists and quizzes.

`rows` makes rows of CSV, and `workbooks` of .xlsx and .ods. A `SheetLayout`, such as the one in `quiz`,
chooses what each column holds, says where it is unsure, and reads the rows by its own choice or the owner's.
"""

"""Spreadsheets as people save them: CSV, XLSX and ODS."""

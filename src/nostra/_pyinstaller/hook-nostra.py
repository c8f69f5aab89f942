"""A bundled program needs the languages and the master's weights, which no import names."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("nostra", excludes=["**/__pycache__"])

"""This hook has PyInstaller bundle our data files, which it cannot find by following imports."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("nostra", excludes=["**/__pycache__"])

@echo off
rem Double-click this on Windows. It finds a Python, and start.py does the rest.
rem The text has no accents, as cmd reads this file in each country's own code page.
setlocal
title Tranque
if not exist "%~dp0start.py" goto zipped

rem Without Python, Windows has a "python" that only offers the Store, so each is tried.
set FOUND=py -3
%FOUND% -c "from __future__ import annotations" >nul 2>&1
if "%errorlevel%"=="0" goto start
set FOUND=python
%FOUND% -c "from __future__ import annotations" >nul 2>&1
if "%errorlevel%"=="0" goto start

echo Esta descarga necesita Python. Usa el ZIP para Windows, que ya lo trae, o instala
echo Python 3.13 ("64-bit") desde el enlace de abajo y vuelve a abrir este archivo.
echo.
echo This download needs Python. Use the ZIP for Windows, which has it inside, or install
echo Python 3.13 ("64-bit") from the link below and open this file again.
echo.
echo https://www.python.org/downloads/release/python-3139/
goto failed

:zipped
echo Primero extrae el ZIP: clic derecho, "Extraer todo". Luego abre este archivo en la carpeta nueva.
echo.
echo Extract the ZIP first: right-click, "Extract All". Then open this file in the new folder.
goto failed

:start
%FOUND% "%~dp0start.py" %*
if "%errorlevel%"=="0" exit /b 0

:failed
echo.
pause
exit /b 1

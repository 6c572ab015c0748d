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

echo Tranque necesita Python. Instala Python 3.13 ("64-bit") desde python.org/downloads,
echo y vuelve a abrir este archivo.
echo.
echo Tranque needs Python. Install Python 3.13 ("64-bit") from python.org/downloads,
echo and open this file again.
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

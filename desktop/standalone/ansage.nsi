; The Windows installer. build_setup.py defines VERSION, FOLDER, ICON and SETUP.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
!ifndef NSIS_WIN32_MAKENSIS
  ; Wine without its 32-bit half runs only this kind. NSIS for Windows comes without it.
  Target amd64-unicode
!endif

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\ansage-window.exe"
!define IN_SETTINGS "Software\Microsoft\Windows\CurrentVersion\Uninstall\Ansage"
!define EXTENSION "Software\Classes\.ansage"
!define TYPE "Ansage.Campaign"

Name "Ansage"
BrandingText "Ansage ${VERSION}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Ansage"
InstallDirRegKey HKCU "${IN_SETTINGS}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' display language chooses, and any other than these gets the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
LangString Welcome ${LANG_ENGLISH} "This installs Ansage ${VERSION} for your user account, without \
  administrator rights.$\n$\nAn earlier version is replaced. Your campaigns stay as they are."
LangString Welcome ${LANG_GERMAN} "Ansage ${VERSION} wird für dieses Benutzerkonto installiert, \
  ohne Administratorrechte.$\n$\nEine ältere Version wird ersetzt. Die Kampagnen bleiben, wie sie sind."
LangString Farewell ${LANG_ENGLISH} "This removes Ansage. Your campaigns and their backups stay."
LangString Farewell ${LANG_GERMAN} "Ansage wird entfernt. Kampagnen und Sicherungen bleiben erhalten."
LangString StillOpen ${LANG_ENGLISH} "Ansage is still open. Quit it, then try again."
LangString StillOpen ${LANG_GERMAN} "Ansage ist noch geöffnet. Bitte beenden und dann wiederholen."
LangString Campaign ${LANG_ENGLISH} "Ansage campaign"
LangString Campaign ${LANG_GERMAN} "Ansage-Kampagne"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Ansage"
VIAddVersionKey /LANG=0 FileDescription "Ansage Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed file
  ${DoWhile} ${FileExists} "${file}"
    ClearErrors
    FileOpen $0 "${file}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; By name, since a GM may have saved a campaign into this folder.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\ansage.exe"
  ${If} ${FileExists} "${PROGRAM}"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${PROGRAM}"
  Delete "$INSTDIR\ansage.exe"
  Delete "$INSTDIR\Licences.txt"
!macroend

!macro TellExplorer
  ; SHCNE_ASSOCCHANGED
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  ; No library of an earlier version may stay behind.
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Ansage.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${EXTENSION}" "" "${TYPE}"
  WriteRegStr HKCU "Software\Classes\${TYPE}" "" "$(Campaign)"
  WriteRegStr HKCU "Software\Classes\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "Software\Classes\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${IN_SETTINGS}" DisplayName "Ansage"
  WriteRegStr HKCU "${IN_SETTINGS}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${IN_SETTINGS}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${IN_SETTINGS}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${IN_SETTINGS}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${IN_SETTINGS}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${IN_SETTINGS}" NoModify 1
  WriteRegDWORD HKCU "${IN_SETTINGS}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${IN_SETTINGS}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Ansage.lnk"

  ReadRegStr $0 HKCU "${EXTENSION}" ""
  ${If} $0 == "${TYPE}"
    DeleteRegKey HKCU "${EXTENSION}"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\${TYPE}"
  DeleteRegKey HKCU "${IN_SETTINGS}"
  !insertmacro TellExplorer
SectionEnd

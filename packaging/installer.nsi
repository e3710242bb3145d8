; The Windows installer. Whoever runs makensis defines VERSION, FOLDER, ICON and TARGET.
; It installs for one user, and so needs no administrator.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!include LogicLib.nsh
!include MUI2.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\PoetStudio"
!define SHORTCUT "$SMPROGRAMS\Poet Studio.lnk"

Name "Poet Studio"
OutFile "${TARGET}"
InstallDir "$LOCALAPPDATA\Programs\Poet Studio"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "Poet Studio ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Poet Studio.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(KEPT)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Farsi

LangString KEPT ${LANG_ENGLISH} "Poet Studio will be removed. Your drafts, corpus and settings are kept."
LangString KEPT ${LANG_FARSI} "Poet Studio حذف می‌شود. پیش‌نویس‌ها، پیکره و تنظیمات شما می‌مانند."
LangString OPEN ${LANG_ENGLISH} "Poet Studio is running. Close it, and try again."
LangString OPEN ${LANG_FARSI} "Poet Studio باز است. آن را ببندید و دوباره تلاش کنید."

; The file of a program that is running cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(OPEN)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; By name, as someone may have saved a poem into the folder.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "Poet Studio.exe"
  !insertmacro WaitUntilClosed "poetstudio.exe"
  ${If} ${FileExists} "$INSTDIR\Uninstall Poet Studio.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\Poet Studio.exe"
    Delete "$INSTDIR\poetstudio.exe"
    Delete "$INSTDIR\LICENSE"
    Delete "$INSTDIR\NOTICE.md"
    Delete "$INSTDIR\Uninstall Poet Studio.exe"
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram ; an older version's libraries must not mix with these
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\Uninstall Poet Studio.exe"
  File /r "${FOLDER}\*"

  SetOutPath "$DOCUMENTS" ; where the shortcut starts the program, and so its dialogs open
  CreateShortcut "${SHORTCUT}" "$INSTDIR\Poet Studio.exe"
  WriteRegStr HKCU "${LISTING}" DisplayName "Poet Studio"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\Poet Studio.exe"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall Poet Studio.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir "$INSTDIR"
  Delete "${SHORTCUT}"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd

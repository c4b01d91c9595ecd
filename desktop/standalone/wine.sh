#!/usr/bin/env bash
# A Windows of its own on Debian, in build/wine (or $ANSAGE_WINE).
#   wine.sh prepare       sets it up once, and installs the checkout into its Python every time
#   wine.sh python ARGS   runs that Python
#   wine.sh run ARGS      runs a Windows program, which sees nothing of that Python
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/../..")
home=$(realpath -m "${ANSAGE_WINE:-$checkout/build/wine}")
packages=$home/python/Lib/site-packages
system=$home/prefix/drive_c/windows/system32
python_version=3.11 icu_version=78

export WINEPREFIX=$home/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# No offer to download .NET or Gecko, no entries in this desktop's menu, and our own mscms.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=;mscms=n"

run() {
    # The first program starts Wine's services, which would keep the pipe below open.
    wine cmd /c exit </dev/null &>/dev/null
    # Under Wine, Python starts only if its standard streams are pipes or a terminal.
    true | wine "$@" 2>&1 | cat
}

python() { WINEPATH="Z:$home/python;Z:$home/python/Library/bin" run "$home/python/python.exe" "$@"; }

conda() { micromamba create -q -y --override-channels -c conda-forge -p "$home/$1" "${@:2}"; }

library() { x86_64-w64-mingw32-gcc -shared -o "$system/$1.dll" -x c - -x none "${@:2}"; }

check_tools() {
    for tool in wine makensis x86_64-w64-mingw32-gcc micromamba; do
        command -v "$tool" >/dev/null && continue
        echo "$tool is missing. See \"The Windows installer\" in docs/building.md." >&2
        exit 1
    done
}

install_ansage() {
    "$home/uv/bin/uv" pip install -q --target "$packages" --link-mode copy \
        --python-platform windows --python-version "$python_version" \
        --reinstall-package ansage "ansage[test,standalone] @ $checkout"
}

# Windows 10 has these three libraries and Wine 8 has not. They never become part of the build.
complete_windows() {
    # Random numbers, for the spreadsheet reader.
    library bcryptprimitives -ladvapi32 <<<'
        unsigned char SystemFunction036(void *, unsigned long);
        int ProcessPrng(void *bytes, unsigned long long count) {
            return SystemFunction036(bytes, count);
        }'
    # Colour profiles, without which Qt finds no screen.
    printf 'void *%s(void) { return 0; }\n' \
        OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile |
        library mscms
    # Text encodings for Qt. ICU's own build puts its version into every name, and Windows does not.
    cp -u "$home"/icu/Library/bin/icu{uc,dt}"$icu_version".dll "$system"
    {
        echo EXPORTS
        x86_64-w64-mingw32-objdump -p "$packages/PySide6/Qt6Core.dll" | grep -oiE '\bucnv_\w+' |
            sed "s/.*/& = icuuc$icu_version.&_$icu_version/"
    } >"$home/icuuc.def"
    library icuuc "$home/icuuc.def" </dev/null
}

prepare() {
    check_tools
    if [[ ! -e $home/ready ]]; then
        conda uv uv
        conda python --platform win-64 "python=$python_version"
        conda icu --platform win-64 "icu=$icu_version"
        # micromamba lays pure packages out for Linux, and Wine would take lib for Lib.
        rm -rf "$home/python/lib"
        run wineboot --init
        run winecfg -v win10
    fi
    install_ansage
    complete_windows
    touch "$home/ready"
}

case ${1-} in
prepare | python | run) "$@" ;;
*) sed -n '2,5s/^# //p' "$0" >&2 && exit 2 ;;
esac

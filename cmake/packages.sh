# What dtlab needs, and on Debian and Ubuntu a way to install it. Sourced by the project's scripts.

build_packages=(
    g++ cmake ninja-build
    libeigen3-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libfmt-dev libexpected-dev libfast-float-dev
    libutfcpp-dev libgif-dev libimagequant-dev
    qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-declarative-dev qt6-tools-dev qt6-l10n-tools
    libqt6opengl6-dev libgl-dev qt6-qpa-plugins qt6-translations-l10n
    fonts-inter fonts-lmodern fonts-dejavu-core fonts-wqy-microhei
)
deb_packages=(dpkg-dev file)
archive_packages=(patchelf libfontconfig-dev fcitx5-frontend-qt6)
desktop_packages=(desktop-file-utils shared-mime-info libglib2.0-bin) # To check the menu entry and the file types.
test_packages=(librapidcheck-dev gettext git locales python3 libbullet-dev libode-dev pkgconf
    chromium ffmpeg poppler-utils "${deb_packages[@]}")
command -v node >/dev/null || test_packages+=(nodejs) # Debian's conflicts with other installations of it.
bench_packages=(libbenchmark-dev libboost-dev)

install_packages() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0

    local present package missing=() as_root=()
    # A name may be provided by another package, as libqt6opengl6-dev is after Debian 12.
    present=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}, ${Provides},\n' | grep '^installed')
    for package in "$@"; do
        [[ $present == *" $package"[,\ ]* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" &&
        return 0
    echo "These packages could not be installed. Have them installed, then try again: ${missing[*]}"
    return 2
} >&2

name_prerequisites() {
    cat <<'TEXT'

dtlab could not be configured; the reason is above. It needs:
  - a C++20 compiler, CMake 3.25 or later, and Ninja
  - Qt 6.4 or later, with Widgets, Charts, Svg, Qml and the Linguist tools
  - Eigen 3.4 or later, toml++, nlohmann-json, CLI11, fmt, tl::expected, fast_float, utfcpp, giflib and libimagequant
  - npm, to fetch MathJax; or DTLAB_MATHJAX_ARCHIVE, the path of a mathjax-3.2.2.tgz
  - for the tests: RapidCheck, gettext, git, Python 3, Node.js, Chromium, poppler, ffmpeg, and Bullet and ODE with pkg-config
docs/installing.md gives the packages for conda-forge, macOS and Windows.
TEXT
} >&2

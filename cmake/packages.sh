# The Debian and Ubuntu packages that dtlab needs, and a way to install them. Sourced by ./run and .ci/run.

build_packages=(
    g++ cmake ninja-build gettext
    libeigen3-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libfmt-dev libexpected-dev librapidcheck-dev
    libgif-dev libimagequant-dev
    qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-declarative-dev qt6-tools-dev qt6-l10n-tools
    libqt6opengl6-dev libgl-dev qt6-qpa-plugins qt6-translations-l10n
    fonts-inter fonts-dejavu-core fonts-wqy-microhei
)

bench_packages=(libbenchmark-dev libboost-dev libbullet-dev pkgconf)

install_packages() {
    # Elsewhere, CMake names whatever it cannot find.
    command -v dpkg-query >/dev/null || return 0

    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2

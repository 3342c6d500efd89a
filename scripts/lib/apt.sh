# Sourced by the other scripts.

# install_packages PACKAGE...: installs those of the Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here to install these Debian packages: $*" >&2
    return 1
  fi
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  ((EUID == 0)) || sudo=(sudo)
  echo "Installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}" >&2
  # Two scripts may run side by side, and apt would refuse the second.
  local one_at_a_time=(flock /var/lib/apt)
  "${sudo[@]}" "${one_at_a_time[@]}" apt-get update -qq >&2 &&
    "${sudo[@]}" "${one_at_a_time[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

"""The targets that programs are compiled for, and where their headers come from."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from debian import Debian


@dataclass(frozen=True)
class Target:
    triple: str
    # This is musl's name for the architecture, if C programs use musl's headers.
    musl: str = ""
    # These are the folders of C's headers, each as PACKAGE:FOLDER.
    c_headers: tuple[str, ...] = ()
    cxx_headers: tuple[str, ...] = ()


def with_glibc(triple: str, architecture: str, folder: str) -> Target:
    include = f"usr/{folder}/include"
    cxx = f"libstdc++-12-dev-{architecture}-cross:{include}/c++/12"
    return Target(triple, cxx_headers=(cxx, f"{cxx}/{folder}"),
                  c_headers=tuple(f"{name}-dev-{architecture}-cross:{include}" for name in ("libc6", "linux-libc")))


MINGW = ("mingw-w64-common:usr/share/mingw-w64/include",)
MINGW_CXX = "g++-mingw-w64-x86-64-posix:usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++"

TARGETS = {
    "aarch64": with_glibc("aarch64-linux-gnu", "arm64", "aarch64-linux-gnu"),
    "arm": with_glibc("armv7-linux-gnueabihf", "armhf", "arm-linux-gnueabihf"),
    "s390x": with_glibc("s390x-linux-gnu", "s390x", "s390x-linux-gnu"),
    "x86_64": with_glibc("x86_64-linux-gnu", "amd64", "x86_64-linux-gnu"),
    "aarch64_musl": Target("aarch64-linux-musl", musl="aarch64"),
    "arm_musl": Target("armv7-linux-musleabihf", musl="arm"),
    "i686_musl": Target("i686-linux-musl", musl="i386"),
    "mips_musl": Target("mips-linux-musl", musl="mips"),
    "mips64_musl": Target("mips64el-linux-musl", musl="mips64"),
    "powerpc_musl": Target("powerpc-linux-musl", musl="powerpc"),
    "powerpc64_musl": Target("powerpc64le-linux-musl", musl="powerpc64"),
    "riscv64_musl": Target("riscv64-linux-musl", musl="riscv64"),
    "s390x_musl": Target("s390x-linux-musl", musl="s390x"),
    "x86_64_musl": Target("x86_64-linux-musl", musl="x86_64"),
    "win32": Target("i686-w64-windows-gnu", c_headers=MINGW),
    "win64": Target("x86_64-w64-windows-gnu", c_headers=MINGW,
                    cxx_headers=(MINGW_CXX, f"{MINGW_CXX}/x86_64-w64-mingw32")),
    "wasm32": Target("wasm32-wasi", c_headers=("wasi-libc:usr/include/wasm32-wasi",)),
    # These have no C library here, so they serve only freestanding programs.
    "avr": Target("avr"),
    "hexagon": Target("hexagon"),
    "loongarch64": Target("loongarch64-linux-gnu"),
    "msp430": Target("msp430"),
    "sparc": Target("sparc-linux-gnu"),
}


def musl_headers(architecture: str, debian: Debian) -> list[Path]:
    source = debian.source("musl")
    generated = source / "generated" / architecture
    generated.mkdir(parents=True, exist_ok=True)
    subprocess.run(["make", "-f", source / "Makefile", f"srcdir={source}", f"ARCH={architecture}",
                    "obj/include/bits/alltypes.h", "obj/include/bits/syscall.h"],
                   cwd=generated, check=True, capture_output=True)
    return [source / "arch" / architecture, source / "arch/generic", generated / "obj/include", source / "include"]


def header_flags(target: Target, is_cxx: bool, debian: Debian) -> list[str]:
    """Returns clang's flags for the target's headers. The host's own are never used."""
    def folders(names: tuple[str, ...]) -> list[Path]:
        return [debian.binary(package) / folder for package, folder in (name.split(":") for name in names)]

    if target.musl:
        return ["-nostdlibinc", *(f"-isystem{folder}" for folder in musl_headers(target.musl, debian))]
    return ["-nostdlibinc", *(f"-isystem{folder}" for folder in folders(target.cxx_headers if is_cxx else ())),
            *(f"-idirafter{folder}" for folder in folders(target.c_headers))]

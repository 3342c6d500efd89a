"""The programs, and the targets and levels that each is compiled for."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Program:
    name: str
    package: str
    compiler: str
    # Each build is a key of TARGETS and a level, as in "arm-O2".
    builds: str
    # These are globs in the source package. Here and in the flags, "{musl}" is musl's name of the architecture.
    files: str
    skipped: str = ""
    flags: str = ""
    # This shell command makes generated sources, once.
    preparation: str = ""
    # Compiling a module's files as one saves the compiler's start, and the parsing of headers.
    is_unity: bool = False


# MLIR cannot import some of the constrained intrinsics that musl's files with FENV_ACCESS become.
MUSL = Program(
    "musl", "musl", "clang", "x86_64_musl-O2 aarch64_musl-O0",
    "src/*/*.c src/*/{musl}/*.c src/malloc/mallocng/*.c ldso/dynlink.c",
    skipped="src/internal/version.c src/math/fma.c src/math/fma[fl].c src/math/ilogb* src/math/lrint* "
    "src/math/llrintl.c src/math/nearbyint* src/math/x86_64/fma*",
    flags="-std=c99 -ffreestanding -D_XOPEN_SOURCE=700 -iquotearch/{musl} -Isrc/include -Isrc/internal")
LUA = Program("lua", "lua5.4", "clang", "mips_musl-O0 riscv64_musl-O2 win32-O2", "src/*.c", skipped="src/luac.c",
              preparation="echo '#define DEB_HOST_MULTIARCH \"any\"' >src/lua5.4-deb-multiarch.h")
ZSTD = Program("zstd", "libzstd", "clang", "aarch64-O2",
               "lib/common/*.c lib/compress/*.c lib/decompress/*.c lib/dictBuilder/*.c")
ZLIB = Program("zlib", "zlib", "clang", "wasm32-O0 wasm32-O2 x86_64-O2", "*.c test/minigzip.c",
               flags="-DHAVE_UNISTD_H")

PROGRAMS = [
    LUA,
    replace(LUA, name="lua_cxx", compiler="clang++", builds="x86_64-O0", flags="-xc++"),
    ZLIB,
    replace(ZLIB, name="zlib_solo", builds="avr-O2 hexagon-O2 loongarch64-O0 msp430-O0 sparc-O2", files="*.c",
            skipped="gz*.c compress.c uncompr.c", flags="-ffreestanding -DZ_SOLO"),
    Program("sqlite", "sqlite3", "clang", "x86_64-O0 powerpc_musl-O2 win64-O0", "sqlite3.c shell.c",
            flags="-DSQLITE_ENABLE_FTS4 -DSQLITE_ENABLE_FTS5 -DSQLITE_ENABLE_RTREE -DSQLITE_ENABLE_MATH_FUNCTIONS",
            preparation="make -f Makefile.linux-gcc TOP=. BCC=gcc sqlite3.c shell.c"),
    Program("mbedtls", "mbedtls", "clang", "x86_64-O2 arm-O0 i686_musl-O0 s390x-O2", "library/*.c",
            flags="-Iinclude -Ilibrary"),
    Program("googletest", "googletest", "clang++", "x86_64-O2 win64-O0 arm-O0",
            "googletest/src/*.cc googlemock/src/*.cc googletest/samples/sample[1-7]*.cc", skipped="*-all.cc *_main.cc",
            flags="-Igoogletest -Igoogletest/include -Igooglemock -Igooglemock/include -Igoogletest/samples",
            is_unity=True),
    Program("lapack", "lapack", "flang", "x86_64-O0", "SRC/d*.f", is_unity=True),
    MUSL,
    # These parts hold most of musl's inline assembly.
    replace(MUSL, name="musl_asm", files="src/*/{musl}/*.c src/thread/pthread_[bco]*.c src/thread/sem_*.c "
            "src/signal/sig[aqt]*.c src/mman/m[mr]*.c src/malloc/mallocng/*.c src/env/__*.c ldso/dynlink.c",
            builds="arm_musl-O2 i686_musl-O0 mips_musl-O2 mips64_musl-O0 powerpc_musl-O0 powerpc64_musl-O2 "
            "riscv64_musl-O0 s390x_musl-O2 x86_64_musl-O0 aarch64_musl-O2"),
    Program("yaml_cpp", "yaml-cpp", "clang++", "aarch64-O0 s390x-O2", "src/*.cpp", flags="-Iinclude -Isrc",
            is_unity=True),
    Program("tcl", "tcl8.6", "clang", "riscv64_musl-O0", "generic/tcl*.c generic/regcomp.c generic/regexec.c",
            skipped="*Test*.c */tclLoadNone.c *Stub*.c */tclPkgConfig.c */tclZlib.c",
            flags="-Igeneric -Iunix -Ilibtommath -DBUILD_tcl -DHAVE_UNISTD_H -DHAVE_STDINT_H -DHAVE_SYS_TIME_H "
            "-DTIME_WITH_SYS_TIME -DHAVE_STRUCT_ADDRINFO -DHAVE_STRUCT_IN6_ADDR -DHAVE_STRUCT_SOCKADDR_IN6 "
            "-DHAVE_STRUCT_SOCKADDR_STORAGE -DHAVE_INTPTR_T -DHAVE_UINTPTR_T -DTCL_WIDE_INT_IS_LONG -DTCL_THREADS "
            "-DTCL_TOMMATH -DMP_PREC=4 -std=gnu99"),
    replace(ZSTD, builds="i686_musl-O0", files=f"{ZSTD.files} lib/legacy/*.c", flags="-DZSTD_NO_INLINE"),
    Program("sodium", "libsodium", "clang", "x86_64-O2", "src/libsodium/**/*.c",
            flags="-march=skylake-avx512 -Isrc/libsodium/include/sodium -Ibuilds/msvc -DCONFIGURED -DHAVE_TI_MODE "
            "-DNATIVE_LITTLE_ENDIAN -DHAVE_INLINE_ASM -DHAVE_CPUID -DHAVE_AMD64_ASM -DHAVE_MMINTRIN_H "
            "-DHAVE_EMMINTRIN_H -DHAVE_PMMINTRIN_H -DHAVE_TMMINTRIN_H -DHAVE_SMMINTRIN_H -DHAVE_AVXINTRIN_H "
            "-DHAVE_AVX2INTRIN_H -DHAVE_AVX512FINTRIN_H -DHAVE_WMMINTRIN_H"),
    Program("blas", "lapack", "flang", "x86_64-O2", "BLAS/SRC/[dz]*.f", is_unity=True),
    Program("lapack_complex", "lapack", "flang", "aarch64-O2", "SRC/zg[be]*.f", is_unity=True),
    Program("lapack_tests", "lapack", "flang", "powerpc64_musl-O0", "TESTING/LIN/d*.f",
            skipped="*/dchkab.f */dchkrfp.f *x.f", is_unity=True),
    Program("re2", "re2", "clang++", "x86_64-O0 aarch64-O2", "re2/*.cc util/rune.cc util/strutil.cc"),
    ZSTD,
]

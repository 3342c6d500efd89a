cmake_minimum_required(VERSION 3.24)
project(shop-lsp LANGUAGES C CXX)

find_package(MlirLlvmLsp 0.1 REQUIRED)
add_executable(shop-lsp main.cpp)
target_link_libraries(shop-lsp PRIVATE MlirLlvmLsp::Server)

add_executable(shop-opt opt.cpp)
target_link_libraries(shop-opt PRIVATE MlirLlvmLsp::IR)

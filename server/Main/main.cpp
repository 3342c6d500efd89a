#include "Main/ServerMain.h"

int main(int argc, char **argv) { return llvmlsp::serverMain(argc, argv); }

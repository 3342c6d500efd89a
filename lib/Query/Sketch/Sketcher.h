#pragma once

namespace llvmlsp {

class Sketch;

/// Given a sketch's tokens and outermost region, fills in the rest.
void findStructure(Sketch &sketch);

} // namespace llvmlsp

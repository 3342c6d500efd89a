// A product of matrices, and bodies that attract each other.
#include <math.h>
#include <stdio.h>

enum { kSide = 200, kBodies = 64 };
static double left[kSide * kSide], right[kSide * kSide], product[kSide * kSide];
static struct { float x, y, dx, dy; } bodies[kBodies];

__attribute__((noinline)) void multiply(double *restrict to, const double *restrict one, const double *restrict other) {
  for (int row = 0; row < kSide; ++row)
    for (int inner = 0; inner < kSide; ++inner)
      for (int column = 0; column < kSide; ++column)
        to[row * kSide + column] += one[row * kSide + inner] * other[inner * kSide + column];
}

int main(void) {
  for (int index = 0; index < kSide * kSide; ++index)
    left[index] = index % 7, right[index] = 1.0 / (1 + index % 5);
  for (int round = 0; round < 8; ++round)
    multiply(product, left, right);
  for (int index = 0; index < kBodies; ++index)
    bodies[index].x = index % 8, bodies[index].y = index / 8;
  for (int tick = 0; tick < 3000; ++tick)
    for (int one = 0; one < kBodies; ++one) {
      for (int other = 0; other < kBodies; ++other) {
        float x = bodies[other].x - bodies[one].x, y = bodies[other].y - bodies[one].y, square = x * x + y * y + 1;
        float pull = 1e-6f / (square * sqrtf(square));
        bodies[one].dx += x * pull, bodies[one].dy += y * pull;
      }
      bodies[one].x += bodies[one].dx * 1e-3f, bodies[one].y += bodies[one].dy * 1e-3f;
    }
  printf("%.3f %.3f\n", product[777], bodies[0].x);
}

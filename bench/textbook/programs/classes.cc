#include <cstdio>
#include <cstdlib>

//--- delete-for-array
int main() {
  int *numbers = new int[10]();
  std::printf("%d\n", numbers[3]);
  delete numbers; // fault, twin: delete[] numbers;
}

//--- free-for-new
int main() {
  double *value = new double(2.5);
  std::printf("%f\n", *value);
  std::free(value); // fault, twin: delete value;
}

//--- delete-for-malloc
int main() {
  int *value = static_cast<int *>(std::calloc(1, sizeof(int)));
  if (!value)
    return 1;
  std::printf("%d\n", *value);
  delete value; // fault, twin: std::free(value);
}

//--- parentheses-for-brackets
int main() {
  int *cells = new int(8); // twin: int *cells = new int[8];
  for (int i = 0; i < 8; i++)
    cells[i] = i; // fault
  std::printf("%d\n", cells[0]);
  delete cells; // twin: delete[] cells;
}

//--- method-after-delete
struct Account {
  int balance = 10;
  int get() const { return balance; } // fault
};
int main() {
  Account *account = new Account;
  delete account; // twin:
  std::printf("%d\n", account->get()); // fault
  // twin: delete account;
}

//--- rule-of-three
struct Buffer {
  char *bytes = new char[16]();
  ~Buffer() { delete[] bytes; } // fault
};
void print(Buffer buffer) { std::puts(buffer.bytes); } // twin: void print(Buffer &buffer) { std::puts(buffer.bytes); }
int main() {
  Buffer buffer;
  print(buffer); // fault
} // fault

//--- delete-local
int main() {
  int local = 3;
  int *p = &local; // twin: int *p = new int(local);
  std::printf("%d\n", *p);
  delete p; // fault
}

//--- reference-to-local
const int &larger(int a, int b) { // twin: int larger(int a, int b) {
  int result = a > b ? a : b;
  return result; // fault
}
int main() { std::printf("%d\n", larger(1, 2)); }

//--- c-str-of-temporary
#include <string>
std::string describe() { return "a description too long to be kept inline"; }
int main() {
  const char *text = describe().c_str(); // twin: std::string kept = describe(); const char *text = kept.c_str();
  std::puts(text); // fault
}

//--- reference-after-growth
#include <vector>
int main() {
  std::vector<int> numbers = {1};
  int &first = numbers[0]; // twin: int first = numbers[0];
  numbers.push_back(2);
  std::printf("%d\n", first); // fault
}

//--- vector-at-size
#include <vector>
int main() {
  std::vector<int> numbers(4, 7);
  std::printf("%d\n", numbers[numbers.size()]); // fault, twin: std::printf("%d\n", numbers[numbers.size() - 1]);
}

//--- std-array
#include <array>
int main() {
  std::array<int, 3> corners = {1, 2, 3};
  corners[3] = 4; // fault, twin: corners[2] = 4;
  std::printf("%d\n", corners[0]);
}

//--- member-unset
class Counter {
  int count;

public:
  Counter() {} // twin: Counter() : count(0) {}
  int next() { return ++count; } // fault
};
int main() {
  Counter counter;
  std::printf("%d\n", counter.next()); // fault
}

//--- moved-from
#include <memory>
int main() {
  auto first = std::make_unique<int>(5);
  auto second = std::move(first);
  std::printf("%d\n", *first); // fault, twin: std::printf("%d\n", *second);
}

//--- captured-by-reference
auto adder(int step) {
  return [&](int x) { return x + step; }; // fault, twin: return [=](int x) { return x + step; };
}
int main() { std::printf("%d\n", adder(2)(40)); } // fault

//--- deleted-again-in-handler
void validate(int size) {
  if (size < 2)
    throw size;
}
int main(int argc, char **) {
  int *data = new int[4]();
  try {
    std::printf("%d\n", data[0]);
    delete[] data;
    // twin: data = nullptr;
    validate(argc);
  } catch (int) {
    delete[] data; // fault
  }
}

// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++11
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++17
// RUN: %expect use-after-unmap,missing-unmap,leak %s -- -std=c++20
// The standard containers, as holders of handles and as conditions.
#include "Inputs/probes.h"

#include <algorithm>
#include <array>
#include <map>
#include <queue>
#include <string>
#include <vector>

void pushed(int n) {
  std::vector<cl_mem> v;
  for (int i = 0; i < n; i++)
    v.push_back(CREATE());
  for (cl_mem m : v)
    RELEASE(m);
}

void sized(size_t n) {
  std::vector<cl_event> v(n);
  for (auto &e : v)
    MARK(&e);
  for (size_t i = 0; i < v.size(); i++)
    clReleaseEvent(v[i]);
}

void dropped() {
  std::vector<cl_mem> v;
  v.push_back(CREATE());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
}

void drained() {
  std::vector<cl_mem> v{CREATE(), CREATE()};
  while (!v.empty()) {
    RELEASE(v.back());
    v.pop_back();
  }
}

void reversed() {
  std::vector<cl_mem> v{CREATE(), CREATE()};
  for (auto i = v.rbegin(); i != v.rend(); ++i)
    RELEASE(*i);
}

void appended(std::vector<cl_mem> &out) {
  std::vector<cl_mem> v{CREATE()};
  out.insert(out.end(), v.begin(), v.end());
}

void copiedOut(std::vector<cl_mem> &out) {
  std::vector<cl_mem> v{CREATE()};
  out = v;
}

void erased() {
  std::vector<cl_mem> v{CREATE(), CREATE()};
  for (auto i = v.begin(); i != v.end(); i = v.erase(i))
    RELEASE(*i);
}

void nested(int n) {
  std::vector<std::vector<cl_mem>> v(n);
  for (auto &row : v)
    row.push_back(CREATE());
  for (auto &row : v)
    for (cl_mem m : row)
      RELEASE(m);
}

void pointerInVector(cl_mem b) {
  std::vector<int *> v{MAP(b)};
  UNMAP(b, v[0]);
  v.front()[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

std::vector<int> copiedLate(cl_mem b) {
  int *p = MAP(b);
  UNMAP(b, p);
  return std::vector<int>(p, p + 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void fixedSize(cl_mem b) {
  std::array<int *, 2> a;
  a[1] = MAP(b);
  UNMAP(b, a.back());
  a.at(1)[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

size_t textCopiedInTime(cl_mem b) {
  char *p = (char *)MAP(b);
  std::string s(p);
  UNMAP(b, p);
  return s.size() + s[0];
}

void textCopiedLate(cl_mem b) {
  char *p = (char *)MAP(b);
  UNMAP(b, p);
  std::string s(p);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void stringCondition(const std::string &how) {
  cl_mem m = nullptr;
  if (how == "gpu")
    m = CREATE();
  if (how == "gpu")
    RELEASE(m);
}

void emptyCondition(const std::string &s, const std::vector<int> &v) {
  cl_mem a = nullptr, b = nullptr;
  if (!s.empty())
    a = CREATE();
  if (!v.empty())
    b = CREATE();
  if (v.size() > 0)
    RELEASE(b);
  if (!s.empty())
    RELEASE(a);
}

void keyedByPointer(std::map<void *, cl_mem> &owners, cl_mem b) {
  int *p = MAP(b);
  owners[p] = b;
  UNMAP(owners[p], p);
  owners.erase(p);
}

void byName() {
  std::map<std::string, cl_mem> m;
  m["a"] = CREATE();
  m.insert({"b", CREATE()});
  m.emplace("c", CREATE());
  for (auto &entry : m)
    RELEASE(entry.second);
}

void inFlight(int n) {
  std::queue<cl_event> q;
  while (n--) {
    cl_event e;
    MARK(&e);
    q.push(e);
  }
  for (; !q.empty(); q.pop())
    clReleaseEvent(q.front());
}

void pairs() {
  std::vector<std::pair<cl_mem, size_t>> v;
  v.emplace_back(CREATE(), 256);
  v.push_back({CREATE(), 256});
  for (auto &x : v)
    RELEASE(x.first);
}

void copiedHandles(cl_mem *out) {
  cl_mem m[2] = {CREATE(), CREATE()};
  std::copy(m, m + 2, out);
}

void swappedVectors(std::vector<cl_mem> &out) {
  std::vector<cl_mem> v;
  v.push_back(CREATE());
  v.swap(out);
}

void generated() {
  std::vector<cl_mem> v(2);
  std::generate(v.begin(), v.end(), [] { return CREATE(); });
  std::for_each(v.begin(), v.end(), [](cl_mem m) { RELEASE(m); });
}

void vectorOfBool(const std::vector<bool> &o) {
  cl_mem m = nullptr;
  if (o[0])
    m = CREATE();
  if (o[0])
    RELEASE(m);
}

void lengthCondition(const std::string &s) {
  cl_mem m = nullptr;
  if (s.size() > 0)
    m = CREATE();
  if (!s.empty())
    RELEASE(m);
}

void filledWithPointers(cl_mem b) {
  int *p[2] = {MAP(b), nullptr};
  UNMAP(b, p[0]);
  std::fill(p, p + 2, MAP(b));
  p[0][0] = 1;
  UNMAP(b, p[0]);
}

// RUN: %expect all %s -- -std=c++11
// RUN: %expect all %s -- -std=c++17
// Objects in maps, in vectors and behind shared pointers keep their identity and their count.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <cstring>
#include <map>
#include <memory>
#include <unordered_map>

extern cl::Context Context;
extern cl::CommandQueue Queue;
static char Data[64];

static cl_mem create(size_t Bytes) { return clCreateBuffer(Context(), 0, Bytes, nullptr, nullptr); }

void byName() {
  std::map<std::string, cl::Buffer> Planes;
  Planes["y"] = cl::Buffer(Context, CL_MEM_READ_WRITE, 64);
  Planes.emplace("uv", cl::Buffer(Context, CL_MEM_READ_WRITE, 32));
  Queue.enqueueWriteBuffer(Planes.at("y"), CL_TRUE, 0, 64, Data);
  Queue.enqueueWriteBuffer(Planes.at("uv"), CL_TRUE, 0, 64, Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-transfer-size]
}

void byNumber(int Key) {
  std::unordered_map<int, cl_mem> Cache;
  Cache[Key] = create(64);
  const auto Found = Cache.find(Key);
  if (Found != Cache.end())
    clReleaseMemObject(Found->second);
  clReleaseMemObject(Cache[Key]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
}

void emplaced() {
  std::vector<cl::Buffer> Levels;
  Levels.emplace_back(Context, CL_MEM_READ_WRITE, 64);
  Levels.emplace_back(Context, CL_MEM_READ_WRITE, 16);
  Queue.enqueueWriteBuffer(Levels[0], CL_TRUE, 0, 64, Data);
  Queue.enqueueWriteBuffer(Levels[1], CL_TRUE, 0, 64, Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-transfer-size]
}

struct Tile {
  cl_mem Handle;
  int Row;
  Tile(cl_mem Taken, int At) : Handle(Taken), Row(At) {}
  Tile(Tile &&From) noexcept : Handle(From.Handle), Row(From.Row) { From.Handle = nullptr; }
  ~Tile() {
    if (Handle)
      clReleaseMemObject(Handle);
  }
};

void elementsAreDestroyed() {
  cl_mem B = create(64);
  std::vector<Tile> Tiles;
  Tiles.emplace_back(B, 0);
  clEnqueueWriteBuffer(Queue(), B, CL_TRUE, 0, 64, Data, 0, nullptr, nullptr);
  Tiles.clear();
  clEnqueueReadBuffer(Queue(), B, CL_TRUE, 0, 32, Data, 0, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-release]
}

void lastOwnerReleases() {
  cl_mem B = create(64);
  std::shared_ptr<Tile> First = std::make_shared<Tile>(B, 0), Second = First;
  First.reset();
  clEnqueueWriteBuffer(Queue(), B, CL_TRUE, 0, 64, Data, 0, nullptr, nullptr);
  Second = nullptr;
  clEnqueueReadBuffer(Queue(), B, CL_TRUE, 0, 32, Data, 0, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-release]
}

void anyElement(unsigned Which) {
  cl_mem All[] = {create(16), create(32)};
  clEnqueueWriteBuffer(Queue(), All[Which], CL_TRUE, 0, 32, Data, 0, nullptr, nullptr);
  clEnqueueWriteBuffer(Queue(), All[Which], CL_TRUE, 0, 64, Data, 0, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-transfer-size]
  clReleaseMemObject(All[0]);
  clReleaseMemObject(All[1]);
}

void keptAsBytes(cl_kernel K) {
  cl_mem B = create(64);
  char Saved[sizeof B];
  std::memcpy(Saved, &B, sizeof B);
  clReleaseMemObject(B);
  clSetKernelArg(K, 0, sizeof Saved, Saved);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-release]
}

// Legal look-alikes.

void releasedInWalk() {
  std::map<int, cl_mem> Cache;
  Cache[1] = create(64);
  Cache[2] = create(64);
  for (auto &Each : Cache)
    clReleaseMemObject(Each.second);
}

void keep(std::shared_ptr<Tile>);

void ownerOutOfSight() {
  cl_mem B = create(64);
  std::shared_ptr<Tile> Mine(new Tile(B, 0));
  keep(Mine);
  Mine.reset();
  clEnqueueWriteBuffer(Queue(), B, CL_TRUE, 0, 64, Data, 0, nullptr, nullptr);
}

static Tile made() { return Tile(create(64), 0); }

void elidedCopies() {
  const Tile One = made();
  clEnqueueWriteBuffer(Queue(), One.Handle, CL_TRUE, 0, 64, Data, 0, nullptr, nullptr);
}

cl_mem copyIsNotEmpty(const std::vector<char> &Given) {
  std::vector<char> Copy = Given;
  return clCreateBuffer(Context(), CL_MEM_COPY_HOST_PTR, Copy.size(), Copy.data(), nullptr);
}

void rangeHasItsLength() {
  cl_event Done = nullptr;
  if (std::distance(Data, Data + 64))
    clEnqueueMarkerWithWaitList(Queue(), 0, nullptr, &Done);
  clWaitForEvents(1, &Done);
  clReleaseEvent(Done);
}

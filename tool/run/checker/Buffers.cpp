// The creation of buffers and images.
#include "checker/Hooks.h"
#include "checker/HostMemory.h"
#include "checker/Kernel.h"
#include "checker/Storage.h"

#include <bit>
#include <unordered_map>

namespace run::checker {
namespace {

/// Fewer creations may be the steps of a set-up.
constexpr size_t LongestSetUp = 16;
constexpr size_t MostSeries = 4096;

/// The buffers of one size that a call stack has made, each after the last was used.
struct Series {
  std::shared_ptr<const Contents> Last;
  size_t Size = 0, Length = 0;
  uint64_t Builds = 0;
};
struct AllSeries : std::unordered_map<uint64_t, Series> {};

void checkSeries(const Memory &New) {
  AllSeries &All = the<AllSeries>();
  if (All.size() >= MostSeries)
    All.clear();
  Series &Own = All[New.Created.hash()];
  const bool GoesOn = Own.Last && Own.Last->WasOnDevice && Own.Size == New.Extent.size() &&
                      Own.Builds == the<BuildCount>().Builds;
  Own = {New.Shared, New.Extent.size(), GoesOn ? Own.Length + 1 : 1, the<BuildCount>().Builds};
  if (Own.Length > LongestSetUp)
    report(
        fault(Check::RepeatedCopyHostPtr, "a buffer of " + bytes(Own.Size) +
                                              " is created with CL_MEM_COPY_HOST_PTR "
                                              "again and again; create it once, and write to it"),
        Own.Length == LongestSetUp + 1 ? Own.Length : 1);
}

std::shared_ptr<Memory> describe(cl_mem Handle) {
  const auto Flags = askMemory<cl_mem_flags>(Handle, CL_MEM_FLAGS);
  const auto Size = askMemory<size_t>(Handle, CL_MEM_SIZE);
  const auto Offset = askMemory<size_t>(Handle, CL_MEM_OFFSET);
  const auto Type = askMemory<cl_mem_object_type>(Handle, CL_MEM_TYPE);
  const auto *Host = askMemory<void *>(Handle, CL_MEM_HOST_PTR);
  auto *Context = askMemory<cl_context>(Handle, CL_MEM_CONTEXT);
  auto *Whole = askMemory<cl_mem>(Handle, CL_MEM_ASSOCIATED_MEMOBJECT);

  const Locked Lock;
  const std::shared_ptr<Memory> Parent = find<Memory>(Whole);
  std::shared_ptr<Memory> New = create<Memory>(Handle, Context);
  New->Flags = Flags;
  New->IsBuffer = Type == CL_MEM_OBJECT_BUFFER;
  New->Extent =
      Parent && !New->IsBuffer ? Parent->Extent : Span{0, Size}.shifted(Parent ? Offset : 0);
  New->Shared = Parent ? Parent->Shared : makeLocked<Contents>();
  ++New->Shared->Holders;
  if (Host && !Parent && (Flags & CL_MEM_USE_HOST_PTR)) {
    forgetTransfers(spanOf(Host, Size));
    New->Shared->Host = makeLocked<Storage>(*New, spanOf(Host, Size));
  }
  return New;
}

template <auto Entry, typename... Params> cl_mem createOther(Params... Args) {
  cl_mem Made = (Driver.*Entry)(Args...);
  if (Made)
    describe(Made);
  return Made;
}

void checkFlags(cl_mem_flags Flags, const void *Host) {
  const bool Uses = Flags & CL_MEM_USE_HOST_PTR, Copies = Flags & CL_MEM_COPY_HOST_PTR;
  // Vendors have flags of their own, under which the pointer is something else.
  if (Flags >> 16)
    return;
  if (Uses && (Copies || (Flags & CL_MEM_ALLOC_HOST_PTR)))
    explain(
        fault(Check::HostPtrFlags, std::string("CL_MEM_USE_HOST_PTR excludes ") +
                                       (Copies ? "CL_MEM_COPY_HOST_PTR" : "CL_MEM_ALLOC_HOST_PTR") +
                                       "; pass only one"));
  else if ((Uses || Copies) != (Host != nullptr))
    explain(fault(Check::HostPtrFlags,
                  Host ? "a host pointer is given with neither CL_MEM_USE_HOST_PTR nor "
                         "CL_MEM_COPY_HOST_PTR; add one, or pass NULL"
                       : "the flags ask for a host pointer, but it is null"));
  else if (std::popcount(Flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) > 1)
    explain(fault(Check::InvalidFlags, "CL_MEM_READ_WRITE, CL_MEM_READ_ONLY and CL_MEM_WRITE_ONLY "
                                       "exclude each other; pass only one"));
}

cl_mem createBuffer(cl_mem_flags Flags, size_t Size, void *Host, bool HasProperties,
                    const std::function<cl_mem()> &Create) {
  std::shared_ptr<Loan> Open;
  const bool IsPlain = !HasProperties && !(Flags >> 16);
  {
    const Locked Lock;
    checkFlags(Flags, Host);
    if (Host && IsPlain) {
      checkHostSize(spanOf(Host, Size));
      if (Flags & CL_MEM_COPY_HOST_PTR)
        touch({spanOf(Host, Size), false, Call::current().where()});
      Open = makeLocked<Loan>(spanOf(Host, Size));
    }
  }
  cl_mem Made = Create();
  if (!Made)
    return nullptr;
  const std::shared_ptr<Memory> New = describe(Made);
  const Locked Lock;
  New->Shared->IsFilled = Host || !IsPlain;
  if ((Flags & CL_MEM_COPY_HOST_PTR) && Open) {
    New->CopiedFrom = Host;
    New->CopiedHash = hashOf(spanOf(Host, Size));
    checkSeries(*New);
  }
  return Made;
}

cl_mem createSimple(cl_context Context, cl_mem_flags Flags, size_t Size, void *Host,
                    cl_int *Status) {
  return createBuffer(Flags, Size, Host, false,
                      [&] { return Driver.clCreateBuffer(Context, Flags, Size, Host, Status); });
}

cl_mem createWithProperties(cl_context Context, const cl_mem_properties *Properties,
                            cl_mem_flags Flags, size_t Size, void *Host, cl_int *Status) {
  return createBuffer(Flags, Size, Host, Properties && *Properties, [&] {
    return Driver.clCreateBufferWithProperties(Context, Properties, Flags, Size, Host, Status);
  });
}

struct Destructor {
  void (*Notify)(cl_mem, void *);
  void *Data;
  std::shared_ptr<const Contents> Shared;
  std::weak_ptr<Storage> Host;
};

void runDestructor(cl_mem Object, void *Data) {
  const std::unique_ptr<Destructor> Due(static_cast<Destructor *>(Data));
  if (const Locked Lock; Due->Shared) {
    // An object is deleted only when its commands are complete.
    for (const Use &Each : Due->Shared->Uses)
      learn(*Each.By);
    if (const std::shared_ptr<Storage> Host = Due->Host.lock())
      Host->deleted();
  }
  const OnSide Inside(Side::Callback);
  Due->Notify(Object, Due->Data);
}

cl_int setDestructor(cl_mem Object, void (*Notify)(cl_mem, void *), void *Data) {
  auto *Due = new Destructor{Notify, Data, {}, {}};
  if (const Locked Lock; const std::shared_ptr<Memory> Known = find<Memory>(Object)) {
    Due->Shared = Known->Shared;
    Due->Host = Known->Shared->Host;
  }
  const cl_int Status =
      Driver.clSetMemObjectDestructorCallback(Object, Notify ? runDestructor : nullptr, Due);
  if (Status != CL_SUCCESS)
    delete Due;
  return Status;
}

template <auto... Entries> void hookOtherCreators(Dispatch &Table) {
  ((Table.*Entries = createOther<Entries>), ...);
}

} // namespace

void hookBuffers(Dispatch &Table) {
  using D = Dispatch;
  Table.clCreateBuffer = createSimple;
  Table.clCreateBufferWithProperties = createWithProperties;
  Table.clSetMemObjectDestructorCallback = setDestructor;
  hookOtherCreators<&D::clCreateSubBuffer, &D::clCreateImage, &D::clCreateImage2D,
                    &D::clCreateImage3D, &D::clCreateImageWithProperties, &D::clCreatePipe,
                    &D::clCreateFromGLBuffer, &D::clCreateFromGLTexture,
                    &D::clCreateFromGLTexture2D, &D::clCreateFromGLTexture3D,
                    &D::clCreateFromGLRenderbuffer, &D::clCreateFromEGLImageKHR>(Table);
}

} // namespace run::checker

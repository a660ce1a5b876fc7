// Kernels and their arguments.
#include "checker/Hooks.h"
#include "checker/Kernel.h"
#include "checker/SvmBlock.h"

#include <cstring>
#include <span>

namespace run::checker {
namespace {

using Word = std::array<char, 256>;

size_t sizeOfType(std::string_view Name) {
  constexpr std::pair<std::string_view, size_t> Numbers[] = {
      {"char", 1}, {"short", 2}, {"half", 2}, {"int", 4}, {"float", 4}, {"long", 8}, {"double", 8}};
  constexpr std::pair<std::string_view, size_t> Widths[] = {{"", 1},  {"2", 2}, {"3", 4},
                                                            {"4", 4}, {"8", 8}, {"16", 16}};
  Name.remove_prefix(Name.starts_with('u'));
  for (const auto &[Number, Size] : Numbers)
    for (const auto &[Suffix, Width] : Widths)
      if (Name.starts_with(Number) && Name.substr(Number.size()) == Suffix)
        return Size * Width;
  return 0;
}

Parameter describe(cl_kernel Handle, cl_uint Index) {
  const auto GetInfo = [Index](cl_kernel Of, auto... Rest) {
    return Driver.clGetKernelArgInfo(Of, Index, Rest...);
  };
  Parameter Found;
  Found.Space =
      ask<cl_kernel_arg_address_qualifier>(GetInfo, Handle, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  Found.IsConst =
      Found.Space == CL_KERNEL_ARG_ADDRESS_CONSTANT ||
      (ask<cl_kernel_arg_type_qualifier>(GetInfo, Handle, CL_KERNEL_ARG_TYPE_QUALIFIER) &
       CL_KERNEL_ARG_TYPE_CONST);
  if (Found.Space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
    Found.Size = sizeOfType(ask<Word>(GetInfo, Handle, CL_KERNEL_ARG_TYPE_NAME).data());
  return Found;
}

std::shared_ptr<Kernel> describe(cl_kernel Handle) {
  std::vector<Parameter> Parameters(
      ask<cl_uint>(Driver.clGetKernelInfo, Handle, CL_KERNEL_NUM_ARGS));
  for (size_t Index = 0; Index < Parameters.size(); ++Index)
    Parameters[Index] = describe(Handle, Index);
  return create<Kernel>(Handle, ask<cl_context>(Driver.clGetKernelInfo, Handle, CL_KERNEL_CONTEXT),
                        ask<Word>(Driver.clGetKernelInfo, Handle, CL_KERNEL_FUNCTION_NAME).data(),
                        std::move(Parameters));
}

cl_kernel createKernel(cl_program Program, const char *Name, cl_int *Status) {
  cl_kernel Made = Driver.clCreateKernel(Program, Name, Status);
  if (Made)
    describe(Made);
  return Made;
}

cl_int createKernels(cl_program Program, cl_uint Room, cl_kernel *Made, cl_uint *CountOut) {
  cl_uint Count = 0;
  CountOut = CountOut ? CountOut : &Count;
  const cl_int Status = Driver.clCreateKernelsInProgram(Program, Room, Made, CountOut);
  if (Status == CL_SUCCESS && Made)
    for (cl_kernel Each : std::span(Made, *CountOut))
      describe(Each);
  return Status;
}

cl_kernel cloneKernel(cl_kernel Original, cl_int *Status) {
  cl_kernel Made = Driver.clCloneKernel(Original, Status);
  if (!Made)
    return nullptr;
  const std::shared_ptr<Kernel> New = describe(Made);
  if (const Locked Lock; const std::shared_ptr<Kernel> Old = find<Kernel>(Original))
    New->Parameters = Old->Parameters;
  return Made;
}

/// Not every driver checks these.
cl_int checkArgument(const Kernel &Of, cl_uint Index, size_t Size, const void *Value,
                     cl_mem Candidate) {
  const Parameter &Wanted = Of.Parameters[Index];
  if (Wanted.Space == CL_KERNEL_ARG_ADDRESS_LOCAL && Value)
    explain(fault(Check::KernelSignature,
                  Of.argument(Index) +
                      " is a local pointer, but is given a value; pass its size and NULL"));
  else if (Wanted.Size && Wanted.Size != Size)
    explain(fault(Check::KernelArgValue, Of.argument(Index) + " has " + bytes(Wanted.Size) +
                                             ", but is given " + std::to_string(Size) +
                                             "; pass a variable of the kernel's type"));
  else if (Wanted.Space == CL_KERNEL_ARG_ADDRESS_GLOBAL ||
           Wanted.Space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
    return checkHandle(Kind::Memory, Candidate);
  return CL_SUCCESS;
}

cl_int setArgument(cl_kernel Handle, cl_uint Index, size_t Size, const void *Value) {
  cl_mem Candidate = nullptr;
  if (Value && Size == sizeof(cl_mem))
    std::memcpy(static_cast<void *>(&Candidate), Value, Size);
  std::shared_ptr<Kernel> Known;
  {
    const Locked Lock;
    Known = find<Kernel>(Handle);
    if (Known && Index >= Known->Parameters.size())
      Known.reset();
    if (const cl_int Refusal =
            Known ? checkArgument(*Known, Index, Size, Value, Candidate) : CL_SUCCESS;
        Refusal != CL_SUCCESS)
      return Refusal;
  }
  const cl_int Status = Driver.clSetKernelArg(Handle, Index, Size, Value);
  if (const Locked Lock; Known && Status == CL_SUCCESS) {
    Parameter &Set = Known->Parameters[Index];
    Set.Buffer = Set.Size ? nullptr : find<Memory>(Candidate);
    Set.Block.reset();
    Set.Allocation.reset();
    if (Set.Buffer && Set.Buffer->isDead())
      Set.Buffer.reset();
  }
  return Status;
}

cl_int setSvmArgument(cl_kernel Handle, cl_uint Index, const void *Pointer) {
  const cl_int Status = Driver.clSetKernelArgSVMPointer(Handle, Index, Pointer);
  const Locked Lock;
  const std::shared_ptr<Kernel> Known = find<Kernel>(Handle);
  if (Status != CL_SUCCESS || !Known || Index >= Known->Parameters.size())
    return Status;
  const std::shared_ptr<SvmBlock> Block = SvmBlock::around(Pointer);
  Known->Parameters[Index].Buffer.reset();
  Known->Parameters[Index].Block = Block;
  Known->Parameters[Index].Allocation =
      Block ? findObject(pointerTo(Block->bytes().Begin)) : nullptr;
  if (Pointer && !Block) {
    touch({spanOf(Pointer, 1), false, Call::current().where()});
    loseSight("gives a kernel memory that is not from clSVMAlloc");
  }
  return Status;
}

} // namespace

void hookKernels(Dispatch &Table) {
  Table.clCreateKernel = createKernel;
  Table.clCreateKernelsInProgram = createKernels;
  Table.clCloneKernel = cloneKernel;
  Table.clSetKernelArg = setArgument;
  Table.clSetKernelArgSVMPointer = setSvmArgument;
}

} // namespace run::checker

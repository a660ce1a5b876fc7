#include "kernels/reader/Signatures.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "kernels/Files.h"
#include "kernels/reader/Accesses.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cllint::kernels {
namespace {

/// False for a type whose size depends on the device.
bool hasFixedSize(QualType Type) {
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return hasFixedSize(Array->getElementType());
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    return llvm::all_of(Record->fields(),
                        [](const FieldDecl *F) { return hasFixedSize(F->getType()); });
  return !Type->isPointerType() && !Type->isBooleanType() && !Type->isEnumeralType() &&
         llvm::none_of(std::array{"size_t", "ptrdiff_t", "intptr_t", "uintptr_t"},
                       [&](StringRef Name) { return frontend::isSpelledAs(Type, Name); });
}

Parameter::Kind kindOf(QualType Type) {
  if (Type->isPointerType())
    return Type->getPointeeType().getAddressSpace() == LangAS::opencl_local ? Parameter::Local
                                                                            : Parameter::Buffer;
  return Type->isImageType()  ? Parameter::Image
         : Type->isSamplerT() ? Parameter::Sampler
         : Type->isPipeType() ? Parameter::Pipe
         : Type->isQueueT()   ? Parameter::Queue
                              : Parameter::Value;
}

class Reader {
public:
  Reader(ASTContext &Context, Variants &Builds, ArrayRef<SourceLocation> Errors)
      : Context(Context), Sources(Context.getSourceManager()), Builds(Builds), Errors(Errors) {}

  std::optional<Unit> read() {
    Result.IsComplete = Errors.empty();
    for (const Decl *D : Context.getTranslationUnitDecl()->decls()) {
      if (D->isImplicit() || Sources.isInSystemHeader(D->getLocation()))
        continue;
      const auto *F = dyn_cast<FunctionDecl>(D);
      const auto *Named = dyn_cast<NamedDecl>(D);
      if (F && isKernel(*F))
        readKernel(*F);
      else if (!F && Named && isLoose(*Named))
        Builds.loosen(frontend::plainName(Named));
    }
    Builds.forEachSkipped([&](StringRef Text, const Variants::Conditional &By) {
      forEachProcedure(Text,
                       [&](StringRef Name) { Result.Varying.try_emplace(Name.str(), By.Macro); });
      // Any call there may be of a macro that defines a kernel.
      const auto MayDefine = [](StringRef Line) {
        return Line.contains("include") || Line.contains_insensitive("kernel") ||
               (!Line.ltrim().starts_with("#") && Line.contains('('));
      };
      Result.IsComplete &= llvm::none_of(llvm::split(Text, '\n'), MayDefine);
    });
    return LacksBody ? std::nullopt : std::optional(std::move(Result));
  }

private:
  bool isLoose(const NamedDecl &D) {
    return Builds.varies(D.getSourceRange()) || Builds.isOptional(D.getLocation(), {}) ||
           D.isInvalidDecl() || hasError(D);
  }

  bool hasError(const Decl &D) const {
    const CharSourceRange Range = Sources.getExpansionRange(D.getSourceRange());
    return llvm::any_of(Errors, [&](SourceLocation At) {
      return Sources.isPointWithin(Sources.getExpansionLoc(At), Range.getBegin(), Range.getEnd());
    });
  }

  Position place(SourceLocation At) const {
    const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(At));
    const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    if (File == Sources.getMainFileID() || !Entry)
      return {"", 0, File == Sources.getMainFileID() ? Offset : 0};
    return {Sources.getFileManager().getCanonicalName(*Entry).str(),
            Sources.getLineNumber(File, Offset), Sources.getColumnNumber(File, Offset)};
  }

  Parameter readParameter(const ParmVarDecl &Declared) {
    const QualType Type = Declared.getType();
    Parameter P;
    P.Name = frontend::plainName(&Declared);
    P.Where = place(Declared.getLocation());
    P.Type = Context.removeAddrSpaceQualType(Type).getUnqualifiedType().getAsString(
        Context.getPrintingPolicy());
    P.Is = kindOf(Type);
    if (Builds.varies(Declared.getSourceRange())) {
      // What a pointer points to makes no difference to the host.
      bool SpellsSpace = false;
      Builds.forEachWord(Declared.getSourceRange(), [&](StringRef Word, SourceLocation) {
        SpellsSpace |= llvm::is_contained({"global", "local", "constant"}, Word.ltrim('_'));
      });
      P.Is = SpellsSpace ? P.Is : Parameter::Unknown;
    } else if (P.Is == Parameter::Value && hasFixedSize(Type)) {
      P.Size = frontend::sizeOf(Type, Context);
      P.Holds = Type->isIntegerType()                               ? Parameter::Integer
                : Type->isRealFloatingType() && !Type->isHalfType() ? Parameter::Floating
                                                                    : Parameter::Unclear;
    }
    return P;
  }

  /// True if a loose macro in the parameter list is not just a part of one parameter's type.
  bool hasLooseList(const FunctionDecl &F, SourceRange Heading) {
    bool Found = false;
    Builds.forEachWord({F.getLocation(), Heading.getEnd()}, [&](StringRef Word, SourceLocation At) {
      const auto IsInType = [&](const ParmVarDecl *P) {
        return P->getLocation().isFileID() &&
               Sources.isPointWithin(At, Sources.getExpansionLoc(P->getBeginLoc()),
                                     Sources.getExpansionRange(P->getEndLoc()).getEnd());
      };
      Found |=
          At != F.getLocation() && Builds.isLoose(Word) && llvm::none_of(F.parameters(), IsInType);
    });
    return Found;
  }

  void readKernel(const FunctionDecl &F) {
    const std::string Name = frontend::plainName(&F).str();
    Result.IsComplete &= F.getLocation().isFileID() && !Builds.isLoose(Name);
    if (F.isInvalidDecl() || hasError(F))
      return void(Result.Broken.insert(Name));
    if (!F.doesThisDeclarationHaveABody())
      return void(Result.IsComplete &= F.hasBody());
    const SourceRange Heading(F.getBeginLoc(), F.getBody()->getBeginLoc());
    if (const Variants::Conditional *Cut = Builds.cutting(Heading))
      Result.Varying.try_emplace(Name, Cut->Macro);
    else if (hasLooseList(F, Heading))
      Result.Varying[Name] = "";

    Signature New{Name, place(F.getLocation()), {}, F.getNumParams(), std::nullopt};
    for (const ParmVarDecl *Each : F.parameters())
      New.Parameters.push_back(readParameter(*Each));
    if (const auto *Required = F.getAttr<ReqdWorkGroupSizeAttr>();
        Required && !Builds.varies(Required->getRange()) &&
        !Builds.isOptional(Required->getLocation(), F.getBody()->getSourceRange()))
      New.RequiredGroup = {side(Required->getXDim()), side(Required->getYDim()),
                           side(Required->getZDim())};
    const auto Called = findAccesses(F, Builds, [&](SourceLocation At) { return place(At); }, New);
    LacksBody |= llvm::any_of(Called, std::mem_fn(&FunctionDecl::hasSkippedBody));
    if (llvm::any_of(Called, [&](const FunctionDecl *Each) { return hasError(*Each); }))
      Result.Broken.insert(Name);
    else
      Result.Kernels.try_emplace(Name, std::move(New));
  }

  // Clang 19 has numbers here, and later ones expressions.
  template <typename Length> int64_t side(Length Given) const {
    if constexpr (std::is_pointer_v<Length>)
      return Given->EvaluateKnownConstInt(Context).extOrTrunc(64).getSExtValue();
    else
      return Given;
  }

  ASTContext &Context;
  const SourceManager &Sources;
  Variants &Builds;
  const ArrayRef<SourceLocation> Errors;
  Unit Result;
  bool LacksBody = false;
};

} // namespace

bool isKernel(const FunctionDecl &F) {
  // The attribute's class differs between versions of Clang, and its spelling does not.
  return llvm::any_of(F.attrs(), [](const Attr *Each) {
    return StringRef(Each->getSpelling()).ltrim('_') == "kernel";
  });
}

std::optional<Unit> readSignatures(ASTContext &Context, Variants &Builds,
                                   ArrayRef<SourceLocation> Errors) {
  return Reader(Context, Builds, Errors).read();
}

} // namespace cllint::kernels

#include "kernels/reader/Signatures.h"

#include "assumptions/Vendors.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "kernels/Files.h"
#include "kernels/reader/Accesses.h"
#include "kernels/reader/Indexes.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace clang;

namespace cllint::kernels {
namespace {

api::ImageType shapeOf(QualType Type, const ASTContext &Context) {
  const std::string Spelled = Type.getCanonicalType().getAsString(Context.getPrintingPolicy());
  for (auto Each = api::ImageType::Image2D; Each != api::ImageType::Unknown;
       Each = api::imageType(llvm::to_underlying(Each) + 1))
    if (StringRef(Spelled).contains(api::typeName(Each)))
      return Each;
  return api::ImageType::Unknown;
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
  Reader(ASTContext &Context, Variants &Builds, ArrayRef<ParseError> Errors)
      : Context(Context), Sources(Context.getSourceManager()), Builds(Builds), Errors(Errors) {}

  std::optional<Unit> read() {
    Result.IsComplete = Errors.empty();
    Result.FirstError = Errors.empty() ? "" : Errors.front().Text;
    if (!Errors.empty() && isSure(Errors.front()))
      Result.SureError = {place(Errors.front().Where), Errors.front().Text};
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
      forEachProcedure(Text, [&](StringRef Name) {
        Result.Varying.try_emplace(Name.str(), By.Macro);
        Result.Beginnings.erase(Name.str());
        if (!Result.Kernels.contains(Name.str()))
          Result.Settings.try_emplace(Name.str(), By.Settings);
      });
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
  /// A device may take another branch of a conditional, and its vendor has words and names of its
  /// own.
  bool isSure(const ParseError &Error) const {
    bool IsSure = Error.IsPlain && !Builds.isOptional(Error.Where, {}) &&
                  !assumptions::mayBeVendors(Error.Undeclared) &&
                  !assumptions::usesVendorSyntax(Sources.getBufferData(
                      Sources.getFileID(Sources.getSpellingLoc(Error.Where))));
    Builds.forEachSkipped([&](StringRef Text, const Variants::Conditional &) {
      IsSure &= !Text.contains(Error.Undeclared);
    });
    return IsSure;
  }

  bool isLoose(const NamedDecl &D) {
    return Builds.varies(D.getSourceRange()) || Builds.isOptional(D.getLocation(), {}) ||
           D.isInvalidDecl() || hasError(D);
  }

  const ParseError *errorIn(SourceRange Text) const {
    const CharSourceRange Range = Sources.getExpansionRange(Text);
    const auto *Found = llvm::find_if(Errors, [&](const ParseError &Each) {
      return Sources.isPointWithin(Sources.getExpansionLoc(Each.Where), Range.getBegin(),
                                   Range.getEnd());
    });
    return Found == Errors.end() ? nullptr : Found;
  }

  bool hasError(const Decl &D) const { return errorIn(D.getSourceRange()); }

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
    } else if (P.Is == Parameter::Image) {
      P.Shape = shapeOf(Type, Context);
    } else if (P.Is == Parameter::Value && hasFixedSize(Type)) {
      P.Size = frontend::sizeOf(Type, Context);
      P.Holds = Type->isIntegerType()                               ? Parameter::Integer
                : Type->isRealFloatingType() && !Type->isHalfType() ? Parameter::Floating
                                                                    : Parameter::Unclear;
    }
    return P;
  }

  /// The loose macros in the parameter list that are not just a part of one parameter's type.
  std::vector<SourceLocation> looseInList(const FunctionDecl &F, SourceRange List) {
    std::vector<SourceLocation> Found;
    Builds.forEachWord(List, [&](StringRef Word, SourceLocation At) {
      const auto IsInType = [&](const ParmVarDecl *P) {
        return P->getLocation().isFileID() &&
               Sources.isPointWithin(At, Sources.getExpansionLoc(P->getBeginLoc()),
                                     Sources.getExpansionRange(P->getEndLoc()).getEnd());
      };
      if (At != F.getLocation() && Builds.isLoose(Word) && llvm::none_of(F.parameters(), IsInType))
        Found.push_back(At);
    });
    return Found;
  }

  /// Notes it if other variants have other parameters, and keeps those that come before them.
  void readVariants(const FunctionDecl &F, SourceRange List, Signature Parsed) {
    const Variants::Conditional *Cut = Builds.cutting(List);
    const auto Loose = looseInList(F, List);
    if (!Cut && Loose.empty())
      return;
    Result.Varying.try_emplace(Parsed.Name, Loose.empty() ? Cut->Macro : "");
    Parsed.MostParameters = 1 + Builds.mostCommas(List);
    for (const auto &[Index, Each] : llvm::enumerate(F.parameters())) {
      const SourceLocation End = Sources.getExpansionRange(Each->getEndLoc()).getEnd();
      if (Builds.cutting({List.getBegin(), End}) ||
          (!Loose.empty() && !Sources.isBeforeInTranslationUnit(End, Loose.front()))) {
        Parsed.Parameters.resize(Index);
        break;
      }
    }
    Result.Beginnings.try_emplace(Parsed.Name, std::move(Parsed));
  }

  /// Of a body with an error, only the accesses before that are relied on.
  void readAccesses(const FunctionDecl &F, Signature &Into) {
    const ParseError *Own = errorIn(F.getBody()->getSourceRange());
    const SourceRange Sound(F.getBeginLoc(), Own ? Own->Where : F.getEndLoc());
    std::set<Position> Doubtful;
    const auto Called = findAccesses(
        F, Builds,
        [&](SourceLocation At) {
          const CharSourceRange Range = Sources.getExpansionRange(Sound);
          if (!Sources.isPointWithin(Sources.getExpansionLoc(At), Range.getBegin(), Range.getEnd()))
            Doubtful.insert(place(At));
          return place(At);
        },
        Into);
    LacksBody |= llvm::any_of(Called, std::mem_fn(&FunctionDecl::hasSkippedBody));
    if (!Own && llvm::none_of(Called, [&](const FunctionDecl *Each) { return hasError(*Each); }))
      return findIndexes(F, Builds, [&](SourceLocation At) { return place(At); }, Into);
    for (Parameter &Each : Into.Parameters) {
      Each.MayRead = Each.MayWrite = true;
      Each.ReadsFirst = false;
      Each.Texels = api::Texel::Unknown;
      for (std::optional<Position> *Access : {&Each.Read, &Each.Written})
        if (*Access && Doubtful.contains(**Access))
          Access->reset();
    }
  }

  void readKernel(const FunctionDecl &F) {
    const std::string Name = frontend::plainName(&F).str();
    Result.IsComplete &= F.getLocation().isFileID() && !Builds.isLoose(Name);
    const bool HasBody = F.doesThisDeclarationHaveABody() && F.getBody();
    const SourceRange List(F.getLocation(), HasBody ? F.getBody()->getBeginLoc() : F.getEndLoc());
    if (const ParseError *Error = errorIn(List); Error || F.isInvalidDecl())
      return void(Result.Broken.try_emplace(Name, Error ? Error->Text : Result.FirstError));
    if (!HasBody)
      return void(Result.IsComplete &= F.hasBody());

    Signature New{Name, place(F.getLocation()), {}, F.getNumParams(), std::nullopt};
    for (const ParmVarDecl *Each : F.parameters())
      New.Parameters.push_back(readParameter(*Each));
    if (const auto *Required = F.getAttr<ReqdWorkGroupSizeAttr>();
        Required && !Builds.varies(Required->getRange()) &&
        !Builds.isOptional(Required->getLocation(), F.getBody()->getSourceRange()))
      New.RequiredGroup = {side(Required->getXDim()), side(Required->getYDim()),
                           side(Required->getZDim())};
    readAccesses(F, New);
    readVariants(F, List, New);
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
  const ArrayRef<ParseError> Errors;
  Unit Result;
  bool LacksBody = false;
};

} // namespace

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

bool isKernel(const FunctionDecl &F) {
  // The attribute's class differs between versions of Clang, and its spelling does not.
  return llvm::any_of(F.attrs(), [](const Attr *Each) {
    return StringRef(Each->getSpelling()).ltrim('_') == "kernel";
  });
}

std::optional<Unit> readSignatures(ASTContext &Context, Variants &Builds,
                                   ArrayRef<ParseError> Errors) {
  return Reader(Context, Builds, Errors).read();
}

} // namespace cllint::kernels

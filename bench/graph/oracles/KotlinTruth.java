import com.intellij.openapi.util.Disposer;
import com.intellij.psi.*;
import java.io.File;
import java.util.*;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.descriptors.impl.TypeAliasConstructorDescriptor;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.*;
import org.jetbrains.kotlin.resolve.calls.util.*;
import org.jetbrains.kotlin.resolve.sam.SamConstructorDescriptor;
import org.jetbrains.kotlin.resolve.source.PsiSourceElement;
import org.jetbrains.kotlin.synthetic.SyntheticJavaPropertyDescriptor;
import org.jetbrains.kotlin.types.error.ErrorUtils;

/**
 * Prints what the Kotlin compiler's front end binds each name and call to, in Kotlin and in Java sources.
 * Arguments: a class path, then the source folders.
 */
public class KotlinTruth {
  static BindingContext context;

  /** The declaration that is written in the source, in place of one that the compiler derives from it. */
  static DeclarationDescriptor written(DeclarationDescriptor given) {
    DeclarationDescriptor it = given.getOriginal();
    if (it instanceof ImportedFromObjectCallableDescriptor<?> imported) return written(imported.getCallableFromObject());
    if (it instanceof FakeCallableDescriptorForObject object) return object.getReferencedDescriptor();
    if (it instanceof TypeAliasConstructorDescriptor alias) return alias.getTypeAliasDescriptor();
    if (it instanceof SamConstructorDescriptor sam) return sam.getBaseDescriptorForSynthetic();
    if (it instanceof ConstructorDescriptor constructor) return constructor.getConstructedClass();
    if (it instanceof org.jetbrains.kotlin.descriptors.synthetic.SyntheticMemberDescriptor<?> synthetic)
      return written(synthetic.getBaseDescriptorForSynthetic());
    if (it instanceof CallableMemberDescriptor member && !member.getOverriddenDescriptors().isEmpty()) {
      var kind = member.getKind();
      if (kind == CallableMemberDescriptor.Kind.FAKE_OVERRIDE || kind == CallableMemberDescriptor.Kind.DELEGATION)
        return written(member.getOverriddenDescriptors().iterator().next());
    }
    return it;
  }

  /** Empty for what is not in the sources. */
  static String fileOf(DeclarationDescriptor it) {
    if (it instanceof DeclarationDescriptorWithSource known && known.getSource() instanceof PsiSourceElement source
        && source.getPsi() != null) return source.getPsi().getContainingFile().getVirtualFile().getPath();
    boolean isMember = it instanceof CallableMemberDescriptor && it.getContainingDeclaration() instanceof ClassDescriptor;
    return isMember ? fileOf(it.getContainingDeclaration()) : "";
  }

  /** Empty for what is local, and for what the compiler adds to a class, such as `copy`. */
  static String symbolOf(DeclarationDescriptor it) {
    if (it instanceof CallableMemberDescriptor member && member.getKind() == CallableMemberDescriptor.Kind.SYNTHESIZED) return "";
    DeclarationDescriptor outer = it.getContainingDeclaration();
    if (it.getName().isSpecial() || DescriptorUtils.isEnumEntry(it)) return "";
    if (outer instanceof PackageFragmentDescriptor) return it.getName().asString();
    String holder = outer instanceof ClassDescriptor ? symbolOf(outer) : "";
    return holder.isEmpty() ? "" : holder + "." + it.getName();
  }

  static void print(String kind, PsiElement at, DeclarationDescriptor given) {
    DeclarationDescriptor it = written(given);
    PsiFile file = at.getContainingFile();
    int line = file.getViewProvider().getDocument().getLineNumber(at.getTextOffset()) + 1;
    String place = String.join("\t", kind, file.getVirtualFile().getPath(), "" + line);
    System.out.println(ErrorUtils.isError(it) ? place + "\t?\t" + at.getText() : place + "\t" + fileOf(it) + "\t" + symbolOf(it));
  }

  static void readCall(KtExpression at, ResolvedCall<?> call) {
    DeclarationDescriptor callee = call.getResultingDescriptor();
    boolean isAnnotation = call.getCall().getCallElement() instanceof KtAnnotationEntry;
    if (call instanceof VariableAsFunctionResolvedCall both) {
      // `handler()` calls a property, and `Handler()` the `invoke` of an object.
      DeclarationDescriptor variable = both.getVariableCall().getResultingDescriptor();
      boolean isObject = written(variable) instanceof ClassDescriptor;
      print(isObject ? "implied" : "call", at, variable);
      print(isObject ? "call" : "implied", at, callee);
    } else if (callee instanceof SyntheticJavaPropertyDescriptor property) {
      PsiElement whole = at.getParent() instanceof KtQualifiedExpression outer && outer.getSelectorExpression() == at ? outer : at;
      boolean isSet = whole.getParent() instanceof KtBinaryExpression set && set.getLeft() == whole && KtPsiUtil.isAssignment(set);
      print("call", at, isSet && property.getSetMethod() != null ? property.getSetMethod() : property.getGetMethod());
    } else if (callee instanceof FunctionDescriptor && !isAnnotation) {
      // `==` runs `equals`, `+=` may run either of two functions, and `::save` runs nothing.
      boolean isImplied = at.getText().matches("[!=]=|[-+*/%]=|\\+\\+|--") || at.getParent() instanceof KtUnaryExpression
          && at instanceof KtOperationReferenceExpression || at.getParent() instanceof KtCallableReferenceExpression
          || at instanceof KtConstructorDelegationReferenceExpression && !at.getText().equals("super");
      print(isImplied ? "implied" : "call", at, callee);
    } else print("use", at, callee);
  }

  static void scan(KtFile file) {
    file.accept(new KtTreeVisitorVoid() {
      @Override public void visitPackageDirective(KtPackageDirective directive) {}

      @Override public void visitKtElement(KtElement element) {
        super.visitKtElement(element);
        if (!(element instanceof KtExpression at) || element.getTextLength() == 0) return;
        if (at instanceof KtArrayAccessExpression index) {
          for (var slice : List.of(BindingContext.INDEXED_LVALUE_GET, BindingContext.INDEXED_LVALUE_SET)) {
            var call = context.get(slice, index);
            if (call != null) print("call", index.getIndicesNode(), call.getResultingDescriptor());
          }
          return;
        }
        if (at instanceof KtDestructuringDeclarationEntry entry) {
          var call = context.get(BindingContext.COMPONENT_RESOLVED_CALL, entry);
          if (call != null) print("use", at, call.getResultingDescriptor());
        }
        boolean isCallee = at instanceof KtConstructorCalleeExpression || at instanceof KtConstructorDelegationReferenceExpression;
        if (!isCallee && !(at instanceof KtSimpleNameExpression)) return;
        Call written = context.get(BindingContext.CALL, at);
        ResolvedCall<?> call = written == null ? null : context.get(BindingContext.RESOLVED_CALL, written);
        DeclarationDescriptor target = at instanceof KtReferenceExpression name ? context.get(BindingContext.REFERENCE_TARGET, name) : null;
        if (call != null) readCall(at, call);
        else if (target != null) print("use", at, target);
        else if (at instanceof KtNameReferenceExpression && com.intellij.psi.util.PsiTreeUtil.getParentOfType(at, KtImportDirective.class) == null)
          System.out.println(String.join("\t", "use", file.getVirtualFile().getPath(),
              "" + (file.getViewProvider().getDocument().getLineNumber(at.getTextOffset()) + 1), "?", at.getText()));
      }
    });
  }

  public static void main(String[] args) {
    var configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    configuration.put(CommonConfigurationKeys.MODULE_NAME, "judged");
    configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    for (String jar : args[0].split(File.pathSeparator)) JvmContentRootsKt.addJvmClasspathRoot(configuration, new File(jar));
    for (String folder : Arrays.copyOfRange(args, 1, args.length)) {
      ContentRootsKt.addKotlinSourceRoot(configuration, new File(folder).getAbsolutePath());
      JvmContentRootsKt.addJavaSourceRoot(configuration, new File(folder).getAbsoluteFile());
    }
    var environment = KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var files = environment.getSourceFiles();
    context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(environment.getProject(), files,
        new NoScopeRecordCliBindingTrace(environment.getProject()), configuration, environment::createPackagePartProvider).getBindingContext();
    for (KtFile file : files) {
      System.out.println("file\t" + file.getVirtualFile().getPath());
      scan(file);
    }
    System.exit(0);
  }
}

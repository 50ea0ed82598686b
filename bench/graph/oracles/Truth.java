import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

/**
 * Compiles sources for jdeps, and prints what javac binds each name and call to.
 * Arguments: the folder for the classes, a class path, and a file that lists the sources.
 */
public class Truth {
  static String topClassOf(Element element) {
    Element top = element;
    while (top.getEnclosingElement() != null && !(top.getEnclosingElement() instanceof PackageElement)) {
      top = top.getEnclosingElement();
    }
    return top instanceof TypeElement ? top.toString() : "";
  }

  /** Empty inside an anonymous or local class, which has no name that another file can use. */
  static String symbolOf(Element element) {
    Element outer = element.getEnclosingElement();
    String name = element.getSimpleName().toString().replace("<init>", "constructor");
    if (outer instanceof PackageElement) return name;
    String holder = outer instanceof TypeElement && !name.isEmpty() ? symbolOf(outer) : "";
    return holder.isEmpty() ? "" : holder + "." + name;
  }

  static void scan(Trees trees, CompilationUnitTree unit) {
    String file = unit.getSourceFile().getName();
    SourcePositions positions = trees.getSourcePositions();
    Set<String> used = new TreeSet<>();
    new TreePathScanner<Void, Void>() {
      Element elementOf(Tree child) {
        return trees.getElement(new TreePath(getCurrentPath(), child));
      }

      void call(long position, Element callee) {
        // The compiler adds calls of its own, such as `super()`.
        if (position < 0 || callee == null || positions.getEndPosition(unit, getCurrentPath().getLeaf()) < 0) return;
        long line = unit.getLineMap().getLineNumber(position);
        System.out.println(String.join("\t", "call", file, "" + line, topClassOf(callee), symbolOf(callee)));
      }

      @Override public Void scan(Tree tree, Void nothing) {
        boolean isName = tree instanceof IdentifierTree || tree instanceof MemberSelectTree || tree instanceof MemberReferenceTree;
        Element element = isName && positions.getEndPosition(unit, tree) >= 0 ? elementOf(tree) : null;
        if (element != null) used.add(topClassOf(element));
        return super.scan(tree, nothing);
      }

      @Override public Void visitClass(ClassTree tree, Void nothing) {
        System.out.println(String.join("\t", "class", file, topClassOf(trees.getElement(getCurrentPath()))));
        return super.visitClass(tree, nothing);
      }

      @Override public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
        call(positions.getEndPosition(unit, tree.getMethodSelect()), elementOf(tree.getMethodSelect()));
        return super.visitMethodInvocation(tree, nothing);
      }

      @Override public Void visitNewClass(NewClassTree tree, Void nothing) {
        call(positions.getStartPosition(unit, tree.getIdentifier()), elementOf(tree.getIdentifier()));
        return super.visitNewClass(tree, nothing);
      }

      @Override public Void visitMemberReference(MemberReferenceTree tree, Void nothing) {
        if (tree.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
          call(positions.getStartPosition(unit, tree), elementOf(tree.getQualifierExpression()));
        }
        return super.visitMemberReference(tree, nothing);
      }
    }.scan(unit, null);
    for (String name : used) System.out.println(String.join("\t", "use", file, name));
  }

  public static void main(String[] args) throws Exception {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var sources = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromStrings(Files.readAllLines(Path.of(args[2])));
    var options = List.of("-d", args[0], "-cp", args[1], "-g", "-proc:none", "-nowarn", "-encoding", "UTF-8");
    JavacTask task = (JavacTask) compiler.getTask(null, null, null, options, null, sources);
    var units = task.parse();
    task.analyze();
    for (CompilationUnitTree unit : units) scan(Trees.instance(task), unit);
    task.generate();
  }
}

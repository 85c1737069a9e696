import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Collectors;
import javax.tools.*;

/**
 * Reads paths from standard input, and prints for each what javac's parser sees in it: its calls or,
 * with the argument "outline", its imports, declarations and strings. No file is compiled or run.
 */
public class Oracle extends TreePathScanner<Void, Void> {
    static final class Trial {
        final String label, module;
        final Set<String> calls = new TreeSet<>();
        final List<Integer> want = new ArrayList<>(), may = new ArrayList<>();

        Trial(String label, String module) {
            this.label = label;
            this.module = module;
        }

        @Override
        public String toString() {
            return "{\"Label\":\"%s\",\"CallsOnly\":true,\"Query\":{\"Module\":\"%s\",\"Calls\":%s},\"Want\":%s,\"May\":%s}"
                    .formatted(label, module, quoted(calls), facts(want), facts(may));
        }

        static List<String> facts(List<Integer> ends) {
            return ends.stream().map(end -> "{\"End\":" + end + ",\"Use\":\"call\"}").toList();
        }
    }

    final String source;
    final int[] bytes;
    final CompilationUnitTree unit;
    final SourcePositions positions;
    final Trial bare = new Trial("bare", ""), methods = new Trial("method", "");
    final Map<String, Trial> imported = new TreeMap<>();
    final Map<String, String> classes = new HashMap<>();
    /** The calls whose class only a type checker knows. */
    final List<Integer> unknown = new ArrayList<>();
    final Set<String> outline = new LinkedHashSet<>();

    Oracle(String source, CompilationUnitTree unit, SourcePositions positions) {
        this.source = source;
        this.unit = unit;
        this.positions = positions;
        bytes = new int[source.length() + 1];
        for (int i = 0; i < source.length(); i++) {
            char c = source.charAt(i);
            bytes[i + 1] = bytes[i] + (c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3);
        }
    }

    static String quoted(Collection<String> texts) {
        return texts.stream().map(text -> '"' + text + '"').collect(Collectors.joining(",", "[", "]"));
    }

    int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    void note(String what, Tree tree) {
        outline.add(what + " " + bytes[start(tree)] + " " + bytes[end(tree)]);
    }

    @Override
    public Void visitImport(ImportTree tree, Void none) {
        String name = tree.getQualifiedIdentifier().toString();
        outline.add("import " + name.replace(".*", "") + " " + bytes[start(tree)]);
        if (!tree.isStatic()) {
            classes.put(name.substring(name.lastIndexOf('.') + 1), name);
        }
        return null;
    }

    @Override
    public Void visitClass(ClassTree tree, Void none) {
        if (!tree.getSimpleName().isEmpty()) {
            note("class " + tree.getSimpleName(), tree);
            bare.calls.add(tree.getSimpleName().toString());
        }
        return super.visitClass(tree, none);
    }

    @Override
    public Void visitMethod(MethodTree tree, Void none) {
        ClassTree owner = (ClassTree) getCurrentPath().getParentPath().getLeaf();
        String name = (tree.getReturnType() == null ? owner.getSimpleName() : tree.getName()).toString();
        if (tree.getBody() != null) {
            note("function " + name, tree);
        }
        bare.calls.add(name);
        return super.visitMethod(tree, none);
    }

    @Override
    public Void visitLiteral(LiteralTree tree, Void none) {
        // The parser joins "a" + "b" into one literal, unless it is told not to.
        if (tree.getValue() instanceof String || tree.getValue() instanceof Character) {
            note("string", tree);
        }
        return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void none) {
        if (!tree.getName().contentEquals("this") && !tree.getName().contentEquals("super")) {
            bare.calls.add(tree.getName().toString());
        }
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void none) {
        methods.calls.add("." + tree.getIdentifier());
        return super.visitMemberSelect(tree, none);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void none) {
        int end = bytes[end(tree)];
        if (tree.getMethodSelect() instanceof MemberSelectTree select) {
            methods.want.add(end);
            String owner = select.getExpression() instanceof IdentifierTree word ? word.toString() : "";
            if (classes.containsKey(owner)) {
                Trial trial = imported.computeIfAbsent(classes.get(owner), name -> new Trial("imported", name));
                trial.calls.add(select.getIdentifier().toString());
                trial.want.add(end);
            } else {
                unknown.add(end);
            }
            if (owner.equals("this")) {
                bare.calls.add(select.getIdentifier().toString());
                bare.want.add(end);
            }
        } else if (!List.of("this", "super").contains(tree.getMethodSelect().toString())) {
            bare.want.add(end);
            unknown.add(end);
        }
        return super.visitMethodInvocation(tree, none);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void none) {
        boolean isConstant = getCurrentPath().getParentPath().getLeaf() instanceof VariableTree variable
                && variable.getType() != null && end(variable.getType()) < 0
                && getCurrentPath().getParentPath().getParentPath().getLeaf().getKind() == Tree.Kind.ENUM;
        if (!isConstant) {
            int close = tree.getClassBody() == null ? end(tree) : source.lastIndexOf(')', start(tree.getClassBody())) + 1;
            Tree type = tree.getIdentifier() instanceof ParameterizedTypeTree generic ? generic.getType() : tree.getIdentifier();
            (type instanceof IdentifierTree ? bare.want : bare.may).add(bytes[close]);
            methods.may.add(bytes[close]);
            unknown.add(bytes[close]);
        }
        return super.visitNewClass(tree, none);
    }

    String answer(boolean outlineOnly) {
        scan(unit, null);
        imported.values().forEach(trial -> trial.may.addAll(unknown));
        List<Trial> trials = new ArrayList<>(List.of(bare, methods));
        trials.addAll(imported.values());
        return outlineOnly ? "\"Outline\":" + quoted(outline) : "\"Trials\":" + trials;
    }

    public static void main(String[] arguments) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<String> options = List.of("-proc:none", "-XDallowStringFolding=false");
        for (String path : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
            DiagnosticCollector<JavaFileObject> faults = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) compiler.getTask(null, files, faults, options, null, files.getJavaFileObjects(path));
            CompilationUnitTree unit = task.parse().iterator().next();
            String source = new String(Files.readAllBytes(Path.of(path)), StandardCharsets.UTF_8);
            String error = faults.getDiagnostics().stream().filter(fault -> fault.getKind() == Diagnostic.Kind.ERROR)
                    .map(fault -> fault.getCode() + " on line " + fault.getLineNumber()).findFirst()
                    .orElse(source.contains("\r") ? "its line ends are not LF" : "");
            String answer = error.isEmpty()
                    ? new Oracle(source, unit, Trees.instance(task).getSourcePositions()).answer(List.of(arguments).contains("outline"))
                    : "\"Error\":\"" + error + "\"";
            System.out.writeBytes(("{\"Path\":\"" + path.replace("\\", "\\\\") + "\"," + answer + "}\n").getBytes(StandardCharsets.UTF_8));
        }
        System.out.flush();
    }
}

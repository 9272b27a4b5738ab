package hvx.cli.startup;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Rewrites the launcher's copy of the jar, so that lambdas and the {@code equals} and {@code hashCode} of records are
 * ordinary code, which the JVM's archive of classes can hold.
 *
 * <p>The JVM otherwise generates them in every run. JDK 17 archives neither those methods nor any lambda for Eclipse
 * Collections, whose interfaces are serializable. These are seconds of processor time through the launcher, on a small
 * kernel: medians of seven runs on a busy machine, with each rewrite left out and the archive made anew.
 *
 * <pre>
 *            neither   lambdas alone   both
 * align       0.91         0.63        0.52
 * compile     1.48         1.17        1.02
 * run         0.85         0.72        0.64
 * </pre>
 */
public final class Prelinker extends ClassVisitor {
    private final String owner;
    private final boolean isInterface;
    private final Map<String, byte[]> classes = new LinkedHashMap<>();
    private int sites;

    private Prelinker(ClassReader reader, ClassWriter writer) {
        super(ASM9, writer);
        this.owner = reader.getClassName();
        this.isInterface = (reader.getAccess() & ACC_INTERFACE) != 0;
    }

    /** Changes the jar that the argument names, and prints the names of the toolkit's classes. */
    public static void main(String[] arguments) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
                Stream<Path> entries = Files.walk(jar.getPath("hvx"))) {
            for (Path entry :
                    entries.filter(each -> each.toString().endsWith(".class")).toList()) {
                for (Map.Entry<String, byte[]> made :
                        rewrite(Files.readAllBytes(entry)).entrySet()) {
                    Files.write(jar.getPath(made.getKey() + ".class"), made.getValue());
                    System.out.println(made.getKey());
                }
            }
        }
    }

    /** The classes of a class's lambdas and then the class itself, by internal name. */
    static Map<String, byte[]> rewrite(byte[] original) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        Prelinker prelinker = new Prelinker(reader, writer);
        reader.accept(prelinker, 0);
        prelinker.classes.put(prelinker.owner, writer.toByteArray());
        return prelinker.classes;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, thrown)) {
            @Override
            public void visitInvokeDynamicInsn(String method, String type, Handle bootstrap, Object... arguments) {
                String helper = "site$" + sites++;
                if (Lambda.isPlain(bootstrap, arguments)) {
                    Lambda lambda =
                            new Lambda(method, Type.getType(type), (Type) arguments[0], (Handle) arguments[1], (Type)
                                    arguments[2]);
                    String made = owner + "$" + helper;
                    lambda.writeBridge(newHelper(helper, lambda.bridgeType()));
                    classes.put(
                            made,
                            lambda.writeClass(made, new Handle(0, owner, helper, lambda.bridgeType(), isInterface)));
                    super.visitMethodInsn(INVOKESTATIC, made, Lambda.FACTORY, type, false);
                } else if (RecordMethods.covers(bootstrap, method)) {
                    List<Handle> fields =
                            Stream.of(arguments).skip(2).map(Handle.class::cast).toList();
                    new RecordMethods(owner, fields, newHelper(helper, type)).write(method);
                    super.visitMethodInsn(INVOKESTATIC, owner, helper, type, false);
                } else {
                    super.visitInvokeDynamicInsn(method, type, bootstrap, arguments);
                }
            }
        };
    }

    private MethodVisitor newHelper(String name, String descriptor) {
        return super.visitMethod(
                ACC_STATIC | ACC_SYNTHETIC | (isInterface ? ACC_PUBLIC : 0), name, descriptor, null, null);
    }
}

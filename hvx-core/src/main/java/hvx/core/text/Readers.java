package hvx.core.text;

import hvx.core.ir.IrModule;

/** The readers that serve a whole module. They share one lexer. */
record Readers(
        IrLexer in,
        IrModule module,
        GlobalScope symbols,
        TypeReader types,
        ConstantReader constants,
        AttributeReader attributes,
        MetadataReader metadata) {

    static Readers of(IrModule module) {
        IrLexer in = new IrLexer(module.source());
        GlobalScope symbols = new GlobalScope(in, module);
        TypeReader types = new TypeReader(in);
        return new Readers(
                in,
                module,
                symbols,
                types,
                new ConstantReader(in, types, symbols),
                new AttributeReader(in, types),
                new MetadataReader(in, module.metadata(), symbols));
    }
}

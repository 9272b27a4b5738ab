package hvx.core.text;

/** How names are spelled. The IR holds them without quotes, but with their escapes as written. */
public final class IrNames {
    private IrNames() {}

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isNamePart(char c) {
        return (c >= 'a' && c <= 'z')
                || isDigit(c)
                || (c >= 'A' && c <= 'Z')
                || c == '.'
                || c == '_'
                || c == '-'
                || c == '$';
    }

    /** Whether the name is empty or all digits. */
    public static boolean isNumber(String name) {
        for (int index = 0; index < name.length(); index++) {
            if (!isDigit(name.charAt(index))) {
                return false;
            }
        }
        return true;
    }

    /** The name that stood between quotes. {@code %"7"} is not {@code %7}, so its first digit becomes an escape. */
    static String fromQuoted(String content) {
        return !content.isEmpty() && isNumber(content) ? "\\3" + content : content;
    }

    /** The name, in quotes where LLVM would write them. */
    public static String spell(String name) {
        boolean plain = !name.isEmpty() && (!isDigit(name.charAt(0)) || isNumber(name));
        for (int index = 0; plain && index < name.length(); index++) {
            plain = isNamePart(name.charAt(index)) && name.charAt(index) != '$';
        }
        return plain ? name : '"' + name + '"';
    }
}

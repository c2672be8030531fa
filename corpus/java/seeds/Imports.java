// The harbour's registry.
package org.example.harbour;

import java.util.Map;
import java.util.List;
import static java.lang.Math.max;

import java.io.*;

/** Keeps the boats. */
public final class Imports extends Base implements Comparable<Imports>, Serializable {
    private static final long serialVersionUID = 1L;
    protected volatile int count = 0, limit;
    java.util.Map.Entry<String, int[]> last;

    static { load(); }

    { count = 1; }

    public Imports() { this(0); }

    Imports(int count) throws IOException {
        super(count);
        this.count = count;
    }
}

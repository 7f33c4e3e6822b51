package mutascape.refactor.differ;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A type with all its arguments known, so that generated calls are ones that javac would allow. A
 * type variable that nothing binds is Integer, if its bound permits.
 */
final class Shape {
  final Class<?> raw;
  /** For an array, its element. */
  final List<Shape> arguments;

  private Map<Type, Shape> bindings;

  private Shape(Class<?> raw, List<Shape> arguments) {
    this.raw = raw;
    this.arguments = arguments;
  }

  static Shape of(Type type) {
    return of(type, Collections.emptyMap());
  }

  static Shape of(Type type, Map<Type, Shape> bound) {
    List<Shape> arguments = new ArrayList<>();
    if (type instanceof Class) {
      Class<?> raw = (Class<?>) type;
      for (Type part :
          raw.isArray() ? new Type[] {raw.getComponentType()} : raw.getTypeParameters()) {
        arguments.add(of(part));
      }
      return new Shape(raw, arguments);
    } else if (type instanceof ParameterizedType) {
      for (Type argument : ((ParameterizedType) type).getActualTypeArguments()) {
        arguments.add(of(argument, bound));
      }
      return new Shape((Class<?>) ((ParameterizedType) type).getRawType(), arguments);
    } else if (type instanceof GenericArrayType) {
      arguments.add(of(((GenericArrayType) type).getGenericComponentType(), bound));
      return new Shape(Array.newInstance(arguments.get(0).raw, 0).getClass(), arguments);
    } else if (type instanceof WildcardType) {
      Type[] lower = ((WildcardType) type).getLowerBounds();
      return of(lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0], bound);
    } else if (bound.containsKey(type)) {
      return bound.get(type);
    }
    Type limit = ((TypeVariable<?>) type).getBounds()[0];
    if (limit instanceof TypeVariable) {
      return of(limit, bound);
    }
    Class<?> raw =
        (Class<?>) (limit instanceof Class ? limit : ((ParameterizedType) limit).getRawType());
    return new Shape(raw.isAssignableFrom(Integer.class) ? Integer.class : raw, arguments);
  }

  /** What the type variables of its class, and of all above it, stand for. */
  Map<Type, Shape> bindings() {
    if (bindings == null) {
      bindings = new HashMap<>();
      Type[] variables = raw.getTypeParameters();
      for (int i = 0; i < Math.min(variables.length, arguments.size()); i++) {
        bindings.put(variables[i], arguments.get(i));
      }
      List<Type> above = new ArrayList<>(Arrays.asList(raw.getGenericInterfaces()));
      above.add(raw.getGenericSuperclass());
      for (Type type : above) {
        if (type != null) {
          of(type, bindings).bindings().forEach(bindings::putIfAbsent);
        }
      }
    }
    return bindings;
  }

  /** Its argument, or Object if it is raw. */
  Shape argument(int index) {
    return index < arguments.size() ? arguments.get(index) : of(Object.class);
  }

  boolean fits(Shape wanted) {
    boolean fits = wanted.raw.isAssignableFrom(raw);
    for (int i = 0; fits && i < wanted.arguments.size(); i++) {
      fits = wanted.arguments.get(i).equals(
          wanted.raw.isArray() ? argument(0) : bindings().get(wanted.raw.getTypeParameters()[i]));
    }
    return fits;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Shape && raw == ((Shape) other).raw
        && arguments.equals(((Shape) other).arguments);
  }

  @Override
  public int hashCode() {
    return raw.getName().hashCode();
  }
}

package mutascape.refactor.differ;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Calls a method or constructor, or reads a static field, under the name that each side has. */
final class Call extends Operation {
  final Class<?> owner;
  final Member[] members;

  Call(Class<?> owner, Member old, Member now) {
    this.owner = owner;
    members = new Member[] {old, now};
    if (old instanceof Field) {
      result = ((Field) old).getGenericType();
      return;
    }
    Executable called = (Executable) old;
    hasReceiver = old instanceof Method ? !isStatic(0) || !isStatic(1) : isInner();
    List<Type> types = new ArrayList<>();
    if (hasReceiver && old instanceof Method) {
      types.add(owner);
    }
    Type[] generic = called.getGenericParameterTypes();
    Collections.addAll(
        types, generic.length == called.getParameterCount() ? generic : called.getParameterTypes());
    parameters = types.toArray(new Type[0]);
    result = old instanceof Method ? ((Method) old).getGenericReturnType() : owner;
    if (erasedResult(1) == void.class) {
      result = void.class;
    }
  }

  boolean isConstructor() {
    return members[0] instanceof Constructor;
  }

  @Override
  Object apply(World world, Object[] arguments) throws ReflectiveOperationException {
    Object member = world.own(members[world.version.side]);
    if (member instanceof Field) {
      return ((Field) member).get(null);
    } else if (member instanceof Constructor) {
      return ((Constructor<?>) member).newInstance(arguments);
    }
    return hasReceiver
        ? ((Method) member).invoke(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length))
        : ((Method) member).invoke(null, arguments);
  }

  @Override
  String code(int side, List<String> arguments) {
    Member member = members[side];
    Class<?> declaring = member.getDeclaringClass();
    String list =
        "(" + String.join(", ", arguments.subList(hasReceiver ? 1 : 0, arguments.size())) + ")";
    if (isConstructor()) {
      return hasReceiver ? arguments.get(0) + ".new " + declaring.getSimpleName() + list
                         : "new " + Literals.name(declaring) + list;
    }
    return (hasReceiver ? arguments.get(0) : Literals.name(declaring)) + "." + member.getName()
        + (member instanceof Field ? "" : list);
  }

  @Override
  Class<?> erasedResult(int side) {
    return members[side] instanceof Method ? ((Method) members[side]).getReturnType() : null;
  }

  @Override
  Class<?> castOf(int side, int index) {
    Executable called = (Executable) members[side];
    Class<?> declaring = called.getDeclaringClass();
    List<Executable> rivals = new ArrayList<>(Arrays.asList(
        isConstructor() ? declaring.getDeclaredConstructors() : declaring.getDeclaredMethods()));
    Collections.addAll(rivals, declaring.getMethods());
    rivals.removeIf(it
        -> it.equals(called) || !it.getName().equals(called.getName())
            || it.getParameterCount() != called.getParameterCount());
    int place = index - (hasReceiver && !isConstructor() ? 1 : 0);
    return place < 0 || rivals.isEmpty() && !called.isVarArgs() ? null
                                                                : called.getParameterTypes()[place];
  }

  @Override
  public String toString() {
    return owner.getName() + "." + (isConstructor() ? "<init>" : members[0].getName());
  }

  private boolean isStatic(int side) {
    return Modifier.isStatic(members[side].getModifiers());
  }

  private boolean isInner() {
    return owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
  }
}

#include "refactor/sheet.hpp"
#include "refactor/suggest.hpp"

namespace mutascape {

const std::vector<RefactoringType>& refactoring_types() {
  static const std::vector<RefactoringType> all{
      {"Extract Class", "give a second responsibility of a class a class of its own"},
      {"Extract Method", "shorten a long method, or keep repeated code in one place"},
      {"Extract Variable", "name an expression that is hard to read, or that is repeated"},
      {"Inline Method", "remove a method whose body says as much as its name"},
      {"Inline Variable", "remove a local variable that adds nothing to its value"},
      {"Rename Field", "make a field's name say what it holds"},
      {"Rename Method", "make a method's name say what it does"},
      {"Rename Parameter", "make a parameter's name say what callers are to pass"},
      {"Rename Variable", "make a local variable's name say what it holds"}};
  return all;
}

const RefactoringType* type_named(std::string_view name) {
  const std::string plain =
      replace_all(replace_all(plain_word(name), "attribute", "field"), "local-", "");
  for (const RefactoringType& type : refactoring_types()) {
    if (plain_word(type.name) == plain) {
      return &type;
    }
  }
  return nullptr;
}

const std::vector<Subcategory>& subcategories() {
  using enum Scope;
  using enum Worth;
  static const std::vector<Subcategory> all{
      {"Extract Class", "decomposition", whole_class, any,
       "some fields and methods that work with each other and hardly with the rest of their class",
       "class Ship {\n  String name;\n  double lat, lon;\n  boolean isNorth() { return lat > 0; "
       "}\n}",
       "class Ship {\n  String name;\n  final Position position = new Position();\n}\n"
       "class Position {\n  double lat, lon;\n  boolean isNorth() { return lat > 0; }\n}",
       "The coordinates and their method became the class Position."},
      {"Extract Method", "decomposition", method, long_body,
       "a run of statements that does one job within a longer method",
       "void bake(Oven oven) {\n  oven.close();\n  oven.heat(220);\n  oven.put(loaf);\n}",
       "void bake(Oven oven) {\n  preheat(oven);\n  oven.put(loaf);\n}\n"
       "private void preheat(Oven oven) {\n  oven.close();\n  oven.heat(220);\n}",
       "The statements that get the oven ready became preheat."},
      {"Extract Method", "code duplication", repeats, any,
       "the same code in several places, differing at most in a few values",
       "void arrive() { board.add(clock.now() + \" in\"); }\nvoid leave() { board.add(clock.now() "
       "+ \" out\"); }",
       "void arrive() { post(\" in\"); }\nvoid leave() { post(\" out\"); }\n"
       "private void post(String what) { board.add(clock.now() + what); }",
       "Both copies now call post."},
      {"Extract Variable", "complex expression", method, any,
       "an expression whose meaning a reader has to work out",
       "int days(int year) { return year % 4 == 0 && year % 100 != 0 ? 366 : 365; }",
       "int days(int year) {\n  boolean leap = year % 4 == 0 && year % 100 != 0;\n  return leap ? "
       "366 : 365;\n}",
       "The condition got the name leap."},
      {"Extract Variable", "code duplication", method, any,
       "one expression, with no side effect, that a method evaluates several times",
       "int border(int w, int h) { return (w + 2) * (h + 2) - (w + 2); }",
       "int border(int w, int h) {\n  int outer = w + 2;\n  return outer * (h + 2) - outer;\n}",
       "w + 2 is now worked out once, as outer."},
      {"Inline Method", "proxy method", with_callers, one_statement,
       "a method that only passes its call on to another",
       "void stock(Seed seed) { keep(seed); }\nprivate void keep(Seed seed) { shelf.add(seed); }",
       "void stock(Seed seed) { shelf.add(seed); }",
       "The caller now calls shelf.add itself, and keep is gone."},
      {"Inline Method", "single-line statement", with_callers, one_statement,
       "a method with a tiny body that is as clear as its name",
       "int fare() { return isZero() ? 0 : 3; }\nprivate boolean isZero() { return stops == 0; }",
       "int fare() { return stops == 0 ? 0 : 3; }", "The comparison took the place of isZero."},
      {"Inline Method", "used only once", with_callers, private_used_once,
       "a private method with one caller, which would read better with the body in it",
       "void dock() { moor(); }\nprivate void moor() {\n  engine.stop();\n  rope.tie();\n}",
       "void dock() {\n  engine.stop();\n  rope.tie();\n}",
       "The body of moor moved into its only caller."},
      {"Inline Variable", "used as reference", method, locals,
       "a variable that is only another name for an existing one",
       "void water(Plant plant) {\n  Plant it = plant;\n  can.pour(it);\n}",
       "void water(Plant plant) {\n  can.pour(plant);\n}", "The alias it is gone."},
      {"Inline Variable", "used only once", method, locals,
       "a variable that is read once, and whose name explains nothing",
       "int legs() {\n  int result = 4 * chairs;\n  return result;\n}",
       "int legs() {\n  return 4 * chairs;\n}", "The value is returned at once."},
      {"Rename Field", "naming convention", fields, any,
       "a field whose name breaks Java's conventions", "private static final int maxDepth = 40;",
       "private static final int MAX_DEPTH = 40;", "The constant is now in capitals."},
      {"Rename Field", "inconsistent context", fields, any,
       "a field that is named unlike its siblings",
       "private int redLevel;\nprivate int greenLevel;\nprivate int amountOfBlue;",
       "private int redLevel;\nprivate int greenLevel;\nprivate int blueLevel;",
       "amountOfBlue now follows the other two."},
      {"Rename Field", "attribute type", fields, any,
       "a field whose name suggests another type than it has", "private Set<Guest> guestList;",
       "private Set<Guest> guests;", "The name no longer promises a list."},
      {"Rename Field", "ambiguous semantics", fields_and_users, any,
       "a field whose name is vague, or at odds with how it is used",
       "private int value;\nvoid ring() { value++; }",
       "private int rings;\nvoid ring() { rings++; }", "The name now says what is counted."},
      {"Rename Method", "inconsistent method name", method, any,
       "a method whose name says something else than its body does",
       "void getLamp() { lamp.switchOff(); }", "void darken() { lamp.switchOff(); }",
       "The method gets nothing, so its name no longer says so."},
      {"Rename Method", "inconsistent context", with_signatures, any,
       "a method that is named unlike its siblings",
       "void addCow(Cow cow) { herd.add(cow); }\nvoid insertGoat(Goat goat) { herd.add(goat); }",
       "void addCow(Cow cow) { herd.add(cow); }\nvoid addGoat(Goat goat) { herd.add(goat); }",
       "Both now start with add."},
      {"Rename Parameter", "ambiguous semantics", method, parameters,
       "a parameter whose name does not say what it means",
       "void snooze(int n) { alarm += 60 * n; }",
       "void snooze(int minutes) { alarm += 60 * minutes; }", "The name now gives the unit."},
      {"Rename Parameter", "parameter type", method, parameters,
       "a parameter whose name suggests another type than it has",
       "void play(Track title) { queue.add(title); }",
       "void play(Track track) { queue.add(track); }", "It is a track, not a title."},
      {"Rename Parameter", "inconsistent context", with_signatures, parameters,
       "a parameter for which the other methods use another term",
       "void lend(Book book) { out.add(book); }\nvoid takeBack(Book item) { out.remove(item); }",
       "void lend(Book book) { out.add(book); }\nvoid takeBack(Book book) { out.remove(book); }",
       "Both now say book."},
      {"Rename Variable", "naming convention", method, locals,
       "a local variable whose name breaks Java's conventions",
       "int laps() {\n  int Lap_Count = metres / 400;\n  return Lap_Count;\n}",
       "int laps() {\n  int lapCount = metres / 400;\n  return lapCount;\n}",
       "The name is now in camel case."},
      {"Rename Variable", "initialization", method, locals,
       "a local variable whose name is at odds with the call that sets it",
       "void hang() {\n  int width = frame.height();\n  wall.drill(width);\n}",
       "void hang() {\n  int height = frame.height();\n  wall.drill(height);\n}",
       "It holds the height."},
      {"Rename Variable", "variable type", method, locals,
       "a local variable whose name suggests another type than it has",
       "void serve() {\n  List<Dish> dish = kitchen.ready();\n  table.put(dish);\n}",
       "void serve() {\n  List<Dish> dishes = kitchen.ready();\n  table.put(dishes);\n}",
       "A list has a plural name."},
      {"Rename Variable", "ambiguous semantics", method, locals,
       "a local variable whose name does not say what it is for",
       "int change(int paid) {\n  int tmp = price + tax;\n  return paid - tmp;\n}",
       "int change(int paid) {\n  int due = price + tax;\n  return paid - due;\n}",
       "The name now says what the sum is."}};
  return all;
}

}  // namespace mutascape

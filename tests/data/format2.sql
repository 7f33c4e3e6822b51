-- A database of format 2, dumped by sqlite3 with its paths shortened. Never update it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE t_run (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, subject TEXT NOT NULL, command TEXT NOT NULL,
  engine TEXT NOT NULL, tested INTEGER NOT NULL, seed INTEGER, options TEXT NOT NULL, project TEXT NOT NULL,
  fingerprint TEXT NOT NULL, jdk TEXT NOT NULL, tool_version TEXT NOT NULL, state TEXT NOT NULL,
  planned INTEGER NOT NULL, done INTEGER NOT NULL, parts_left_out INTEGER NOT NULL,
  started TEXT NOT NULL, updated TEXT NOT NULL, wall_ns INTEGER NOT NULL);
INSERT INTO t_run VALUES(1,'3bbbf4b753f631119967f8b8d1fa3fa4','demo','sample','fast',1,123,'{"all_tests":false,"compile_only":false,"exclude":[],"exclude_tests":[],"include":[],"include_tests":[],"levels":["line","statement"],"max_edits":2,"methods":"covered","min_edits":1,"operators":["copy","delete","replace","swap"],"patches":8,"per_method":false,"project":{"class_path":["/lib/junit-4.13.2.jar","/lib/hamcrest-core-1.3.jar"],"confined":true,"encoding":"","folder":"/demo","heap":"","java_home":"/usr/lib/jvm/java-17-openjdk-amd64","jvm_arguments":[],"needs_tests":true,"release":"","source_folders":["src/main/java"],"test_folders":["src/test/java"]},"seed":123,"shard":1,"shards":1,"timeout_ns":null}','/demo','178a658d8547e7ce306ee67e25a25b12','17.0.15','0.1.0','finished',32,32,0,'2026-12-30 10:51:01','2026-12-30 10:51:06',4959352818);
INSERT INTO t_run VALUES(2,'79adb9e8ef7c9d5fc093d0ac5c2eadfe/1/2','demo','sample','fast',1,5,'{"all_tests":false,"compile_only":false,"exclude":[],"exclude_tests":[],"include":[],"include_tests":[],"levels":["line","statement"],"max_edits":1,"methods":"covered","min_edits":1,"operators":["copy","delete","replace","swap"],"patches":8,"per_method":false,"project":{"class_path":["/lib/junit-4.13.2.jar","/lib/hamcrest-core-1.3.jar"],"confined":true,"encoding":"","folder":"/demo","heap":"","java_home":"/usr/lib/jvm/java-17-openjdk-amd64","jvm_arguments":[],"needs_tests":true,"release":"","source_folders":["src/main/java"],"test_folders":["src/test/java"]},"seed":5,"shard":1,"shards":2,"timeout_ns":null}','/demo','178a658d8547e7ce306ee67e25a25b12','17.0.15','0.1.0','finished',5,5,0,'2026-12-30 10:51:06','2026-12-30 10:51:08',1698645111);
INSERT INTO t_run VALUES(3,'5471a4f42aefccac75e34a2b04c9fb8d','demo','run','fast',1,NULL,'{"all_tests":true,"compile_only":false,"design":"01bf2cd55c3a7a652f0ad8c0dfda8ba9","exclude":[],"exclude_tests":[],"include":[],"include_tests":[],"levels":[],"max_edits":1,"methods":"all","min_edits":1,"operators":[],"patches":1,"per_method":false,"project":{"class_path":["/lib/junit-4.13.2.jar","/lib/hamcrest-core-1.3.jar"],"confined":true,"encoding":"","folder":"/demo","heap":"","java_home":"/usr/lib/jvm/java-17-openjdk-amd64","jvm_arguments":[],"needs_tests":true,"release":"","source_folders":["src/main/java"],"test_folders":["src/test/java"]},"seed":0,"shard":1,"shards":1,"timeout_ns":null}','/demo','178a658d8547e7ce306ee67e25a25b12','17.0.15','0.1.0','finished',1,1,0,'2026-12-30 10:51:08','2026-12-30 10:51:10',1724735747);
CREATE TABLE t_word (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
INSERT INTO t_word VALUES(1,'refusal');
INSERT INTO t_word VALUES(2,'parser');
INSERT INTO t_word VALUES(3,'compiler.err.illegal.start.of.expr');
INSERT INTO t_word VALUES(4,'compiler.err.illegal.start.of.type');
INSERT INTO t_word VALUES(5,'same-program');
INSERT INTO t_word VALUES(6,'compiler.err.expected');
INSERT INTO t_word VALUES(7,'names');
INSERT INTO t_word VALUES(8,'compiler.err.cant.resolve.location');
INSERT INTO t_word VALUES(9,'fresh-jvm');
INSERT INTO t_word VALUES(10,'java.lang.AssertionError');
INSERT INTO t_word VALUES(11,'warm');
INSERT INTO t_word VALUES(12,'same-bytecode');
INSERT INTO t_word VALUES(13,'batch');
INSERT INTO t_word VALUES(14,'compiler.err.missing.ret.stmt');
INSERT INTO t_word VALUES(15,'compiler.err.unreachable.stmt');
INSERT INTO t_word VALUES(16,'compiler.err.expected4');
INSERT INTO t_word VALUES(17,'compiler.err.premature.eof');
CREATE TABLE t_source (
  id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, path TEXT NOT NULL, encoding TEXT NOT NULL,
  text TEXT NOT NULL);
INSERT INTO t_source VALUES(1,'9dd4628f8f00e11932dd9b3adc4c6077','src/main/java/A.java','UTF-8',replace('class A {\n  static int sum(int n) {\n    int sum = 0;\n    while (n > 0) {\n      sum += n;\n      n--;\n    }\n    return sum;\n  }\n\n  static int twice(int n) {\n    n *= 2;\n    return n;\n  }\n}\n','\n',char(10)));
CREATE TABLE t_place (
  id INTEGER PRIMARY KEY, source INTEGER NOT NULL, level INTEGER NOT NULL,
  start_line INTEGER, start_col INTEGER, end_line INTEGER, end_col INTEGER,
  kind TEXT, slot TEXT, height INTEGER, fan_out INTEGER,
  UNIQUE (source, level, start_line, start_col, end_line, end_col));
INSERT INTO t_place VALUES(1,1,1,13,5,13,13,'return','list',1,0);
INSERT INTO t_place VALUES(2,1,1,11,27,14,3,'block','method-body',2,2);
INSERT INTO t_place VALUES(3,1,0,6,1,6,10,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(4,1,0,4,1,4,19,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(5,1,0,3,1,3,16,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(6,1,0,8,1,8,15,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(7,1,0,9,1,9,3,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(8,1,0,13,1,13,13,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(9,1,0,7,1,7,5,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(10,1,0,14,1,14,3,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(11,1,0,12,1,12,11,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(12,1,0,11,1,11,27,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(13,1,1,6,7,6,10,'expression','list',1,0);
INSERT INTO t_place VALUES(14,1,1,3,5,3,16,'declaration','list',1,0);
INSERT INTO t_place VALUES(15,1,1,8,5,8,15,'return','list',1,0);
INSERT INTO t_place VALUES(16,1,1,4,5,7,5,'while','list',3,1);
INSERT INTO t_place VALUES(17,1,1,2,25,9,3,'block','method-body',4,3);
INSERT INTO t_place VALUES(18,1,1,5,7,5,15,'expression','list',1,0);
INSERT INTO t_place VALUES(19,1,1,4,19,7,5,'block','loop-body',2,2);
INSERT INTO t_place VALUES(20,1,1,12,5,12,11,'expression','list',1,0);
INSERT INTO t_place VALUES(21,1,0,15,1,15,1,NULL,NULL,NULL,NULL);
CREATE TABLE t_test (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, number INTEGER NOT NULL, suite INTEGER NOT NULL,
  driver TEXT NOT NULL, class TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
  standing TEXT NOT NULL, reason TEXT, message TEXT, cpu_ns INTEGER, wall_ns INTEGER,
  cpu_limit_ns INTEGER, wall_limit_ns INTEGER, UNIQUE (run, number));
INSERT INTO t_test VALUES(1,1,0,0,'JUnit4','ATest','ATest#sum','ATest#sum','pass',NULL,NULL,83610251,166626871,935002640,10000000000);
INSERT INTO t_test VALUES(2,1,1,0,'JUnit4','ATest','ATest#twice','ATest#twice','pass',NULL,NULL,81129896,163806232,811298960,10000000000);
INSERT INTO t_test VALUES(3,2,0,0,'JUnit4','ATest','ATest#sum','ATest#sum','pass',NULL,NULL,83610251,166626871,836102510,10000000000);
INSERT INTO t_test VALUES(4,2,1,0,'JUnit4','ATest','ATest#twice','ATest#twice','pass',NULL,NULL,81129896,163806232,811298960,10000000000);
INSERT INTO t_test VALUES(5,3,0,0,'JUnit4','ATest','ATest#sum','ATest#sum','pass',NULL,NULL,83610251,166626871,836102510,10000000000);
INSERT INTO t_test VALUES(6,3,1,0,'JUnit4','ATest','ATest#twice','ATest#twice','pass',NULL,NULL,81129896,163806232,811298960,10000000000);
CREATE TABLE t_case (test INTEGER NOT NULL, name TEXT NOT NULL, result TEXT NOT NULL);
INSERT INTO t_case VALUES(1,'','passed');
INSERT INTO t_case VALUES(2,'','passed');
INSERT INTO t_case VALUES(3,'','passed');
INSERT INTO t_case VALUES(4,'','passed');
INSERT INTO t_case VALUES(5,'','passed');
INSERT INTO t_case VALUES(6,'','passed');
CREATE TABLE t_method (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, number INTEGER NOT NULL, source INTEGER NOT NULL,
  signature TEXT NOT NULL, start_line INTEGER, end_line INTEGER, lines INTEGER, statements INTEGER,
  insertion_points INTEGER, line_space INTEGER, statement_space INTEGER, tests INTEGER,
  lines_covered INTEGER, lines_coverable INTEGER, branches_covered INTEGER, branches INTEGER,
  hot_samples INTEGER, UNIQUE (run, number));
INSERT INTO t_method VALUES(1,1,0,1,'A.sum(int)',2,9,8,7,7,296,196,1,5,5,2,2,NULL);
INSERT INTO t_method VALUES(2,1,1,1,'A.twice(int)',11,14,4,3,3,132,72,1,2,2,0,0,NULL);
INSERT INTO t_method VALUES(3,2,0,1,'A.sum(int)',2,9,8,7,7,296,196,1,5,5,2,2,NULL);
INSERT INTO t_method VALUES(4,2,1,1,'A.twice(int)',11,14,4,3,3,132,72,1,2,2,0,0,NULL);
INSERT INTO t_method VALUES(5,3,0,1,'A.sum(int)',2,9,8,7,7,296,196,1,5,5,2,2,NULL);
INSERT INTO t_method VALUES(6,3,1,1,'A.twice(int)',11,14,4,3,3,132,72,1,2,2,0,0,NULL);
CREATE TABLE t_method_test (method INTEGER, test INTEGER, PRIMARY KEY (method, test)) WITHOUT ROWID;
INSERT INTO t_method_test VALUES(1,1);
INSERT INTO t_method_test VALUES(2,2);
INSERT INTO t_method_test VALUES(3,3);
INSERT INTO t_method_test VALUES(4,4);
INSERT INTO t_method_test VALUES(5,5);
INSERT INTO t_method_test VALUES(6,6);
CREATE TABLE t_variant (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, level INTEGER NOT NULL, sample INTEGER NOT NULL,
  size INTEGER NOT NULL, method INTEGER NOT NULL, operator INTEGER, edits TEXT NOT NULL,
  outcome INTEGER NOT NULL, identity INTEGER NOT NULL, duplicate INTEGER NOT NULL, reason INTEGER,
  failed_test INTEGER, tests_run INTEGER NOT NULL, decided_by INTEGER NOT NULL, reached INTEGER,
  same_bytecode INTEGER, trial INTEGER, find_ns INTEGER NOT NULL, apply_ns INTEGER NOT NULL,
  compile_ns INTEGER NOT NULL, test_ns INTEGER NOT NULL, UNIQUE (run, level, sample, size));
INSERT INTO t_variant VALUES(1,1,1,1,1,2,3,'statement swap 11:27-14:3 with 13:5-13:13',0,1,0,NULL,NULL,0,1,NULL,NULL,NULL,270,2294,0,0);
INSERT INTO t_variant VALUES(2,1,0,5,2,1,NULL,'line delete 6 | line copy 4 after 3',1,0,0,3,NULL,0,2,NULL,NULL,NULL,105,3507,1686966,0);
INSERT INTO t_variant VALUES(3,1,0,7,1,1,3,'line swap 9 with 8',1,0,0,4,NULL,0,2,NULL,NULL,NULL,125,3868,1686966,0);
INSERT INTO t_variant VALUES(4,1,0,7,2,1,NULL,'line swap 9 with 8 | line replace 7 with 13',1,0,0,3,NULL,0,2,NULL,NULL,NULL,125,3927,1686966,0);
INSERT INTO t_variant VALUES(5,1,0,8,1,1,2,'line replace 4 with 13',1,0,0,4,NULL,0,2,NULL,NULL,NULL,105,14538,1686966,0);
INSERT INTO t_variant VALUES(6,1,0,8,2,1,NULL,'line replace 4 with 13 | line swap 4 with 9',1,0,0,4,NULL,0,5,NULL,NULL,NULL,105,2695,0,0);
INSERT INTO t_variant VALUES(7,1,0,1,1,2,3,'line swap 12 with 14',1,0,0,4,NULL,0,2,NULL,NULL,NULL,721,6582,1686966,0);
INSERT INTO t_variant VALUES(8,1,0,1,2,2,NULL,'line swap 12 with 14 | line copy 13 after 11',1,0,0,4,NULL,0,2,NULL,NULL,NULL,721,3277,1686966,0);
INSERT INTO t_variant VALUES(9,1,0,2,2,2,NULL,'line delete 13 | line delete 11',1,0,0,6,NULL,0,2,NULL,NULL,NULL,125,1734,1686966,0);
INSERT INTO t_variant VALUES(10,1,0,6,2,2,NULL,'line delete 11 | line delete 13',1,0,0,6,NULL,0,5,NULL,NULL,NULL,100,1613,0,0);
INSERT INTO t_variant VALUES(11,1,0,4,1,2,2,'line replace 11 with 12',1,0,0,6,NULL,0,2,NULL,NULL,NULL,80,2094,1686966,0);
INSERT INTO t_variant VALUES(12,1,0,4,2,2,NULL,'line replace 11 with 12 | line copy 7 after 13',1,0,0,6,NULL,0,2,NULL,NULL,NULL,80,14647,1686966,0);
INSERT INTO t_variant VALUES(13,1,0,6,1,2,1,'line delete 11',1,0,0,6,NULL,0,2,NULL,NULL,NULL,100,1593,1686966,0);
INSERT INTO t_variant VALUES(14,1,1,7,2,1,NULL,'statement delete 6:7-6:10 | statement replace 3:5-3:16 with 11:27-14:3',1,0,0,8,NULL,0,7,NULL,NULL,NULL,95,16411,7170611,0);
INSERT INTO t_variant VALUES(15,1,1,8,1,1,1,'statement delete 3:5-3:16',1,0,0,8,NULL,0,7,NULL,NULL,NULL,125,3016,7170611,0);
INSERT INTO t_variant VALUES(16,1,1,8,2,1,NULL,'statement delete 3:5-3:16 | statement delete 8:5-8:15',1,0,0,8,NULL,0,7,NULL,NULL,NULL,125,3045,7170611,0);
INSERT INTO t_variant VALUES(17,1,1,2,1,2,0,'statement copy 8:5-8:15 after 13:5-13:13',1,0,0,8,NULL,0,7,NULL,NULL,NULL,230,2414,7170611,0);
INSERT INTO t_variant VALUES(18,1,1,2,2,2,NULL,'statement copy 8:5-8:15 after 13:5-13:13 | statement copy 4:5-7:5 after 13:5-13:13',1,0,0,8,NULL,0,7,NULL,NULL,NULL,230,3376,7170611,0);
INSERT INTO t_variant VALUES(19,1,0,5,1,1,1,'line delete 6',4,0,0,NULL,1,1,9,1,0,1,105,2765,69637965,3116675490);
INSERT INTO t_variant VALUES(20,1,1,4,1,1,1,'statement delete 4:5-7:5',3,0,0,10,1,1,11,1,0,2,95,1784,25352813,8647517);
INSERT INTO t_variant VALUES(21,1,1,4,2,1,NULL,'statement delete 4:5-7:5 | statement swap 2:25-9:3 with 2:25-9:3',3,0,0,10,1,0,5,1,0,2,95,17703,0,0);
INSERT INTO t_variant VALUES(22,1,1,6,1,1,3,'statement swap 5:7-5:15 with 4:5-7:5',3,0,0,10,1,1,11,1,0,3,120,2715,25352813,3027848);
INSERT INTO t_variant VALUES(23,1,1,6,2,1,NULL,'statement swap 5:7-5:15 with 4:5-7:5 | statement replace 4:19-7:5 with 8:5-8:15',3,0,0,10,1,0,5,1,0,3,120,2154,0,0);
INSERT INTO t_variant VALUES(24,1,1,7,1,1,1,'statement delete 6:7-6:10',4,0,0,NULL,1,0,12,1,0,1,95,2865,25352813,0);
INSERT INTO t_variant VALUES(25,1,0,2,1,2,1,'line delete 13',1,0,0,14,NULL,0,13,NULL,NULL,NULL,125,2264,25352813,0);
INSERT INTO t_variant VALUES(26,1,0,3,1,2,0,'line copy 6 after 12',3,0,0,10,2,1,11,1,0,4,85,2244,25352813,10758689);
INSERT INTO t_variant VALUES(27,1,0,3,2,2,NULL,'line copy 6 after 12 | line copy 13 after 12',1,0,0,15,NULL,0,13,NULL,NULL,NULL,85,2324,25352813,0);
INSERT INTO t_variant VALUES(28,1,1,1,2,2,NULL,'statement swap 11:27-14:3 with 13:5-13:13 | statement copy 2:25-9:3 into 11:27-14:3',1,0,0,15,NULL,0,13,NULL,NULL,NULL,270,4348,25352813,0);
INSERT INTO t_variant VALUES(29,1,1,3,1,2,1,'statement delete 12:5-12:11',3,0,0,10,2,1,11,1,0,5,125,2114,25352813,5415387);
INSERT INTO t_variant VALUES(30,1,1,3,2,2,NULL,'statement delete 12:5-12:11 | statement replace 13:5-13:13 with 12:5-12:11',3,0,0,10,2,0,5,1,0,5,125,1402,0,0);
INSERT INTO t_variant VALUES(31,1,1,5,1,2,2,'statement replace 12:5-12:11 with 2:25-9:3',1,0,0,15,NULL,0,13,NULL,NULL,NULL,150,3767,25352813,0);
INSERT INTO t_variant VALUES(32,1,1,5,2,2,NULL,'statement replace 12:5-12:11 with 2:25-9:3 | statement delete 13:5-13:13',8,0,0,NULL,NULL,1,11,1,0,NULL,150,3827,25352813,5646299);
INSERT INTO t_variant VALUES(33,2,0,1,1,4,0,'line copy 15 after 14',1,0,0,16,NULL,0,2,NULL,NULL,NULL,1012,3787,4112293,0);
INSERT INTO t_variant VALUES(34,2,0,5,1,4,2,'line replace 14 with 4',1,0,0,17,NULL,0,2,NULL,NULL,NULL,70,2765,4112293,0);
INSERT INTO t_variant VALUES(35,2,1,5,1,3,2,'statement replace 8:5-8:15 with 4:5-7:5',1,0,0,14,NULL,0,13,NULL,NULL,NULL,110,10900,49281345,0);
INSERT INTO t_variant VALUES(36,2,1,6,1,3,1,'statement delete 4:5-7:5',3,0,0,10,3,1,11,1,0,6,90,1583,49281345,637101106);
INSERT INTO t_variant VALUES(37,2,1,4,1,4,0,'statement copy 2:25-9:3 after 12:5-12:11',1,0,0,15,NULL,0,13,NULL,NULL,NULL,90,3627,49281345,0);
INSERT INTO t_variant VALUES(38,3,2,1,1,6,NULL,'',8,0,0,NULL,NULL,1,11,1,0,7,0,106299,88946329,526600634);
CREATE TABLE t_edit (
  variant INTEGER, position INTEGER, operator INTEGER NOT NULL, applied INTEGER NOT NULL,
  at_block_start INTEGER NOT NULL, target INTEGER NOT NULL, source INTEGER,
  PRIMARY KEY (variant, position)) WITHOUT ROWID;
INSERT INTO t_edit VALUES(1,1,3,0,0,2,1);
INSERT INTO t_edit VALUES(2,1,1,1,0,3,NULL);
INSERT INTO t_edit VALUES(2,2,0,1,0,5,4);
INSERT INTO t_edit VALUES(3,1,3,1,0,7,6);
INSERT INTO t_edit VALUES(4,1,3,1,0,7,6);
INSERT INTO t_edit VALUES(4,2,2,1,0,9,8);
INSERT INTO t_edit VALUES(5,1,2,1,0,4,8);
INSERT INTO t_edit VALUES(6,1,2,1,0,4,8);
INSERT INTO t_edit VALUES(6,2,3,0,0,4,7);
INSERT INTO t_edit VALUES(7,1,3,1,0,11,10);
INSERT INTO t_edit VALUES(8,1,3,1,0,11,10);
INSERT INTO t_edit VALUES(8,2,0,1,0,12,8);
INSERT INTO t_edit VALUES(9,1,1,1,0,8,NULL);
INSERT INTO t_edit VALUES(9,2,1,1,0,12,NULL);
INSERT INTO t_edit VALUES(10,1,1,1,0,12,NULL);
INSERT INTO t_edit VALUES(10,2,1,1,0,8,NULL);
INSERT INTO t_edit VALUES(11,1,2,1,0,12,11);
INSERT INTO t_edit VALUES(12,1,2,1,0,12,11);
INSERT INTO t_edit VALUES(12,2,0,1,0,8,9);
INSERT INTO t_edit VALUES(13,1,1,1,0,12,NULL);
INSERT INTO t_edit VALUES(14,1,1,1,0,13,NULL);
INSERT INTO t_edit VALUES(14,2,2,1,0,14,2);
INSERT INTO t_edit VALUES(15,1,1,1,0,14,NULL);
INSERT INTO t_edit VALUES(16,1,1,1,0,14,NULL);
INSERT INTO t_edit VALUES(16,2,1,1,0,15,NULL);
INSERT INTO t_edit VALUES(17,1,0,1,0,1,15);
INSERT INTO t_edit VALUES(18,1,0,1,0,1,15);
INSERT INTO t_edit VALUES(18,2,0,1,0,1,16);
INSERT INTO t_edit VALUES(19,1,1,1,0,3,NULL);
INSERT INTO t_edit VALUES(20,1,1,1,0,16,NULL);
INSERT INTO t_edit VALUES(21,1,1,1,0,16,NULL);
INSERT INTO t_edit VALUES(21,2,3,1,0,17,17);
INSERT INTO t_edit VALUES(22,1,3,1,0,18,16);
INSERT INTO t_edit VALUES(23,1,3,1,0,18,16);
INSERT INTO t_edit VALUES(23,2,2,0,0,19,15);
INSERT INTO t_edit VALUES(24,1,1,1,0,13,NULL);
INSERT INTO t_edit VALUES(25,1,1,1,0,8,NULL);
INSERT INTO t_edit VALUES(26,1,0,1,0,11,3);
INSERT INTO t_edit VALUES(27,1,0,1,0,11,3);
INSERT INTO t_edit VALUES(27,2,0,1,0,11,8);
INSERT INTO t_edit VALUES(28,1,3,0,0,2,1);
INSERT INTO t_edit VALUES(28,2,0,1,1,2,17);
INSERT INTO t_edit VALUES(29,1,1,1,0,20,NULL);
INSERT INTO t_edit VALUES(30,1,1,1,0,20,NULL);
INSERT INTO t_edit VALUES(30,2,2,0,0,1,20);
INSERT INTO t_edit VALUES(31,1,2,1,0,20,17);
INSERT INTO t_edit VALUES(32,1,2,1,0,20,17);
INSERT INTO t_edit VALUES(32,2,1,1,0,1,NULL);
INSERT INTO t_edit VALUES(33,1,0,1,0,10,21);
INSERT INTO t_edit VALUES(34,1,2,1,0,10,4);
INSERT INTO t_edit VALUES(35,1,2,1,0,15,16);
INSERT INTO t_edit VALUES(36,1,1,1,0,16,NULL);
INSERT INTO t_edit VALUES(37,1,0,1,0,20,17);
CREATE TABLE t_result (
  trial INTEGER, test INTEGER, outcome INTEGER NOT NULL, reason INTEGER, message TEXT,
  wall_ns INTEGER, cpu_ns INTEGER, PRIMARY KEY (trial, test)) WITHOUT ROWID;
INSERT INTO t_result VALUES(1,1,4,NULL,'over the limit of 0.935 s of CPU time or 10 s of wall-clock time',1100061860,948007095);
INSERT INTO t_result VALUES(2,1,3,10,'expected:<6> but was:<0>',339626,337371);
INSERT INTO t_result VALUES(3,1,3,10,'expected:<6> but was:<3>',165349,168195);
INSERT INTO t_result VALUES(4,2,3,10,'expected:<6> but was:<5>',220743,222957);
INSERT INTO t_result VALUES(5,2,3,10,'expected:<6> but was:<3>',178154,181410);
INSERT INTO t_result VALUES(6,3,3,10,'expected:<6> but was:<0>',1579497,1288211);
INSERT INTO t_result VALUES(7,6,8,NULL,NULL,127068,124213);
CREATE TABLE t_audit (
  variant INTEGER NOT NULL, whole_suite INTEGER NOT NULL, outcome INTEGER NOT NULL, reason TEXT,
  failed_test TEXT, agreement TEXT NOT NULL, compile_ns INTEGER, test_ns INTEGER, audited TEXT NOT NULL);
INSERT INTO t_audit VALUES(14,0,1,'compiler.err.cant.resolve.location',NULL,'agree',1493799172,0,'2026-12-30 10:51:12');
INSERT INTO t_audit VALUES(20,0,3,'java.lang.AssertionError','ATest#sum','agree',1480244892,725540787,'2026-12-30 10:51:12');
CREATE TABLE t_metric (
  method INTEGER PRIMARY KEY, cyclomatic INTEGER NOT NULL, ncss INTEGER NOT NULL, npath NUMERIC NOT NULL,
  def_use_mean REAL, def_use_median REAL);
INSERT INTO t_metric VALUES(1,2,6,2,2.7999999999999998223,3.0);
INSERT INTO t_metric VALUES(2,1,3,1,1.0,1.0);
INSERT INTO t_metric VALUES(3,2,6,2,2.7999999999999998223,3.0);
INSERT INTO t_metric VALUES(4,1,3,1,1.0,1.0);
INSERT INTO t_metric VALUES(5,2,6,2,2.7999999999999998223,3.0);
INSERT INTO t_metric VALUES(6,1,3,1,1.0,1.0);
CREATE TABLE t_external (
  variant INTEGER PRIMARY KEY, label TEXT NOT NULL, file TEXT, patch TEXT, diff TEXT, failed_test TEXT);
INSERT INTO t_external VALUES(38,'add.diff','src/main/java/A.java',NULL,replace('--- a/src/main/java/A.java\n+++ b/src/main/java/A.java\n@@ -9,7 +9,7 @@\n   }\n \n   static int twice(int n) {\n-    n *= 2;\n+    n += n;\n     return n;\n   }\n }\n','\n',char(10)),NULL);
CREATE TABLE t_shard (
  run INTEGER, shards INTEGER, shard INTEGER, patches INTEGER NOT NULL, planned INTEGER NOT NULL,
  done INTEGER NOT NULL, wall_ns INTEGER NOT NULL, PRIMARY KEY (run, shards, shard)) WITHOUT ROWID;
CREATE TABLE t_request (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL, url TEXT NOT NULL, purpose TEXT NOT NULL,
  attempt INTEGER NOT NULL, body TEXT NOT NULL, status INTEGER, reply TEXT NOT NULL, error TEXT,
  tries INTEGER NOT NULL, wall_ns INTEGER NOT NULL, finished TEXT NOT NULL, model TEXT,
  temperature REAL, seed INTEGER, prompt_tokens INTEGER, completion_tokens INTEGER, finish_reason TEXT);
CREATE TABLE t_execution (key TEXT PRIMARY KEY, result TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE t_answer (
  dataset TEXT, item TEXT, task TEXT, judge TEXT, variant INTEGER, temperature REAL, attempt INTEGER,
  kind TEXT, label TEXT, answer TEXT, correct INTEGER, sound INTEGER, request INTEGER,
  PRIMARY KEY (dataset, item, task, judge, variant, temperature, attempt)) WITHOUT ROWID;
CREATE VIEW methods AS
SELECT m.run AS run_id, r.subject, s.path AS file, m.signature AS method, m.start_line, m.end_line,
       m.lines, m.statements, m.insertion_points, m.line_space, m.statement_space, m.tests,
       m.lines_covered, m.lines_coverable, 1.0 * m.lines_covered / m.lines_coverable AS line_coverage,
       m.branches_covered, m.branches, 1.0 * m.branches_covered / m.branches AS branch_coverage,
       m.hot_samples, m.end_line - m.start_line + 1 AS length, x.cyclomatic, x.ncss, x.npath,
       x.def_use_mean, x.def_use_median
FROM t_method m JOIN t_run r ON r.id = m.run JOIN t_source s ON s.id = m.source
     LEFT JOIN t_metric x ON x.method = m.id;
CREATE VIEW shards AS SELECT run AS run_id, shard, shards, planned, done, wall_ns FROM t_shard;
CREATE VIEW runs AS
SELECT id, id AS run_id, subject, command, state, done, planned, engine, seed, options, project, fingerprint, jdk,
       tool_version, parts_left_out, started, updated, wall_ns
FROM t_run;
CREATE VIEW variants AS
SELECT v.id, v.run AS run_id, r.subject, CASE v.level WHEN 0 THEN 'line' WHEN 1 THEN 'statement' WHEN 2 THEN 'external' END AS level, v.sample, v.size,
       coalesce(x.file, s.path) AS file,
       m.signature AS method, coalesce(x.patch, x.diff, s.path || ' | ' || v.edits) AS patch,
       CASE v.outcome WHEN 0 THEN 'refused' WHEN 1 THEN 'compile-error' WHEN 2 THEN 'compiled' WHEN 3 THEN 'test-failure' WHEN 4 THEN 'timeout' WHEN 5 THEN 'out-of-memory' WHEN 6 THEN 'exit' WHEN 7 THEN 'crash' WHEN 8 THEN 'pass' WHEN 9 THEN 'skipped' WHEN 10 THEN 'does-not-apply' END AS outcome,
       CASE WHEN v.outcome NOT IN (0, 10) THEN v.outcome != 1 END AS compiled, CASE WHEN v.outcome NOT IN (0, 2, 10) THEN v.outcome = 8 END AS passed, v.identity, v.duplicate,
       (SELECT text FROM t_word WHERE id = v.reason) AS reason,
       coalesce((SELECT name FROM t_test WHERE id = v.failed_test), x.failed_test) AS failed_test, v.tests_run,
       (SELECT text FROM t_word WHERE id = v.decided_by) AS decided_by, v.reached, v.same_bytecode,
       v.find_ns, v.apply_ns, v.compile_ns, v.test_ns, x.label
FROM t_variant v JOIN t_run r ON r.id = v.run LEFT JOIN t_method m ON m.id = v.method
     LEFT JOIN t_source s ON s.id = m.source LEFT JOIN t_external x ON x.variant = v.id;
CREATE VIEW edits AS
SELECT e.variant AS variant_id, e.position, CASE e.operator WHEN 0 THEN 'copy' WHEN 1 THEN 'delete' WHEN 2 THEN 'replace' WHEN 3 THEN 'swap' END AS operator, e.applied,
       CASE WHEN e.operator != 0 THEN NULL WHEN e.at_block_start THEN 'block-start' ELSE 'after' END
         AS placement,
       t.start_line, t.start_col, t.end_line, t.end_col, t.kind, t.slot, t.height, t.fan_out,
       s.start_line AS src_start_line, s.start_col AS src_start_col, s.end_line AS src_end_line,
       s.end_col AS src_end_col, s.kind AS src_kind, s.slot AS src_slot, s.height AS src_height,
       s.fan_out AS src_fan_out
FROM t_edit e JOIN t_place t ON t.id = e.target LEFT JOIN t_place s ON s.id = e.source;
CREATE VIEW t_counts AS
SELECT v.run, v.method, v.level, v.size, v.operator,
       sum(NOT v.identity AND NOT v.duplicate) AS variants,
       sum((NOT v.identity AND NOT v.duplicate) * CASE WHEN v.outcome NOT IN (0, 10) THEN v.outcome != 1 END) AS compiled,
       sum((NOT v.identity AND NOT v.duplicate) * CASE WHEN v.outcome NOT IN (0, 2, 10) THEN v.outcome = 8 END) AS passed,
       sum(NOT v.identity) AS draws, sum((NOT v.identity) * CASE WHEN v.outcome NOT IN (0, 10) THEN v.outcome != 1 END) AS draws_compiled,
       sum((NOT v.identity) * CASE WHEN v.outcome NOT IN (0, 2, 10) THEN v.outcome = 8 END) AS draws_passed
FROM t_variant v WHERE v.outcome != 10 GROUP BY v.run, v.method, v.level, v.size, v.operator;
CREATE VIEW rates AS
SELECT c.run AS run_id, r.subject, CASE c.level WHEN 0 THEN 'line' WHEN 1 THEN 'statement' WHEN 2 THEN 'external' END AS level, c.size,
       CASE WHEN k.apart THEN CASE c.operator WHEN 0 THEN 'copy' WHEN 1 THEN 'delete' WHEN 2 THEN 'replace' WHEN 3 THEN 'swap' END END AS operator, sum(c.variants) AS variants,
       coalesce(sum(c.compiled), 0) AS compiled, CASE WHEN r.tested THEN coalesce(sum(c.passed), 0) END AS passed,
       1.0 * sum(c.compiled) / sum(c.variants) AS compile_rate,
       CASE WHEN r.tested THEN 1.0 * sum(c.passed) / sum(c.variants) END AS smr,
       CASE WHEN r.tested THEN 1.0 * sum(c.passed) / sum(c.compiled) END AS nvr, sum(c.draws) AS draws,
       coalesce(sum(c.draws_compiled), 0) AS draws_compiled,
       CASE WHEN r.tested THEN coalesce(sum(c.draws_passed), 0) END AS draws_passed
FROM t_counts c JOIN t_run r ON r.id = c.run LEFT JOIN t_method m ON m.id = c.method
     LEFT JOIN t_source s ON s.id = m.source
     JOIN (SELECT 0 AS apart UNION ALL SELECT 1) k ON c.size = 1 AND c.level != 2 OR NOT k.apart
GROUP BY c.run, c.level, c.size, k.apart, c.operator * k.apart;
CREATE VIEW method_rates AS
SELECT c.run AS run_id, r.subject, s.path AS file, m.signature AS method, CASE c.level WHEN 0 THEN 'line' WHEN 1 THEN 'statement' WHEN 2 THEN 'external' END AS level, c.size,
       CASE WHEN k.apart THEN CASE c.operator WHEN 0 THEN 'copy' WHEN 1 THEN 'delete' WHEN 2 THEN 'replace' WHEN 3 THEN 'swap' END END AS operator, sum(c.variants) AS variants,
       coalesce(sum(c.compiled), 0) AS compiled, CASE WHEN r.tested THEN coalesce(sum(c.passed), 0) END AS passed,
       1.0 * sum(c.compiled) / sum(c.variants) AS compile_rate,
       CASE WHEN r.tested THEN 1.0 * sum(c.passed) / sum(c.variants) END AS smr,
       CASE WHEN r.tested THEN 1.0 * sum(c.passed) / sum(c.compiled) END AS nvr, sum(c.draws) AS draws,
       coalesce(sum(c.draws_compiled), 0) AS draws_compiled,
       CASE WHEN r.tested THEN coalesce(sum(c.draws_passed), 0) END AS draws_passed
FROM t_counts c JOIN t_run r ON r.id = c.run LEFT JOIN t_method m ON m.id = c.method
     LEFT JOIN t_source s ON s.id = m.source
     JOIN (SELECT 0 AS apart UNION ALL SELECT 1) k ON c.size = 1 AND c.level != 2 OR NOT k.apart
WHERE m.id NOT NULL GROUP BY c.run, c.method, c.level, c.size, k.apart, c.operator * k.apart;
CREATE VIEW tests AS
SELECT t.run AS run_id, r.subject, t.name || coalesce(c.name, '') AS name, t.name AS test,
       CASE WHEN t.standing IN ('pass', 'failing', 'must-fix') AND c.result = 'skipped' THEN 'skipped' ELSE t.standing END AS status,
       t.standing IN ('pass', 'skipped', 'must-fix') AS used, t.reason, t.message, t.cpu_ns, t.wall_ns,
       t.cpu_limit_ns, t.wall_limit_ns
FROM t_test t JOIN t_run r ON r.id = t.run JOIN t_case c ON c.test = t.id;
CREATE VIEW method_tests AS
SELECT m.run AS run_id, s.path AS file, m.signature AS method, t.name AS test
FROM t_method_test x JOIN t_method m ON m.id = x.method JOIN t_test t ON t.id = x.test
     JOIN t_source s ON s.id = m.source;
CREATE VIEW test_results AS
SELECT v.id AS variant_id, v.run AS run_id, t.name AS test, CASE x.outcome WHEN 0 THEN 'refused' WHEN 1 THEN 'compile-error' WHEN 2 THEN 'compiled' WHEN 3 THEN 'test-failure' WHEN 4 THEN 'timeout' WHEN 5 THEN 'out-of-memory' WHEN 6 THEN 'exit' WHEN 7 THEN 'crash' WHEN 8 THEN 'pass' WHEN 9 THEN 'skipped' WHEN 10 THEN 'does-not-apply' END AS outcome,
       CASE x.outcome WHEN 9 THEN NULL ELSE x.outcome = 8 END AS passed,
       (SELECT text FROM t_word WHERE id = x.reason) AS reason, x.message, x.wall_ns, x.cpu_ns
FROM t_variant v JOIN t_result x ON x.trial = v.trial JOIN t_test t ON t.id = x.test;
CREATE VIEW audits AS
SELECT x.variant AS variant_id, v.run AS run_id, x.whole_suite, CASE v.outcome WHEN 0 THEN 'refused' WHEN 1 THEN 'compile-error' WHEN 2 THEN 'compiled' WHEN 3 THEN 'test-failure' WHEN 4 THEN 'timeout' WHEN 5 THEN 'out-of-memory' WHEN 6 THEN 'exit' WHEN 7 THEN 'crash' WHEN 8 THEN 'pass' WHEN 9 THEN 'skipped' WHEN 10 THEN 'does-not-apply' END AS stored_outcome,
       CASE x.outcome WHEN 0 THEN 'refused' WHEN 1 THEN 'compile-error' WHEN 2 THEN 'compiled' WHEN 3 THEN 'test-failure' WHEN 4 THEN 'timeout' WHEN 5 THEN 'out-of-memory' WHEN 6 THEN 'exit' WHEN 7 THEN 'crash' WHEN 8 THEN 'pass' WHEN 9 THEN 'skipped' WHEN 10 THEN 'does-not-apply' END AS outcome, x.reason, x.failed_test, x.agreement, x.compile_ns, x.test_ns, x.audited
FROM t_audit x JOIN t_variant v ON v.id = x.variant;
CREATE VIEW sources AS
SELECT DISTINCT m.run AS run_id, s.path AS file, s.encoding, s.text
FROM t_method m JOIN t_source s ON s.id = m.source;
CREATE INDEX t_request_key ON t_request (key);
CREATE VIEW model_requests AS
SELECT id, model, url, purpose, attempt, temperature, seed, body AS request, status, reply, error,
       finish_reason, prompt_tokens, completion_tokens, tries, wall_ns, finished
FROM t_request;
CREATE VIEW refactor_answers AS
SELECT dataset, item, kind AS refactoring_type, label, task, judge, variant,
       nullif(temperature, -1) AS temperature, attempt, answer, correct, sound,
       nullif(request, 0) AS request_id
FROM t_answer;
COMMIT;
PRAGMA application_id = 1297437761;
PRAGMA user_version = 2;

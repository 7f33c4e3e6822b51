-- A database as release 0.1.0 wrote it, dumped by sqlite3 with its paths shortened. Never update it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE t_run (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, subject TEXT NOT NULL, command TEXT NOT NULL,
  engine TEXT NOT NULL, tested INTEGER NOT NULL, seed INTEGER, options TEXT NOT NULL, project TEXT NOT NULL,
  fingerprint TEXT NOT NULL, jdk TEXT NOT NULL, tool_version TEXT NOT NULL, state TEXT NOT NULL,
  planned INTEGER NOT NULL, done INTEGER NOT NULL, parts_left_out INTEGER NOT NULL,
  started TEXT NOT NULL, updated TEXT NOT NULL, wall_ns INTEGER NOT NULL);
INSERT INTO t_run VALUES(1,'70264c0e6951a60e8c092e3f8697521d','demo','enumerate','fast',1,NULL,'{"all_tests":false,"compile_only":false,"exclude":[],"exclude_tests":[],"include":[],"include_tests":[],"levels":["line","statement"],"max_edits":1,"methods":"covered","min_edits":1,"operators":["delete"],"patches":0,"per_method":false,"project":{"class_path":["/lib/junit-4.12.jar","/lib/hamcrest-core-1.3.jar"],"confined":true,"encoding":"","folder":"/demo","heap":"","java_home":"/usr/lib/jvm/java-17-openjdk-amd64","jvm_arguments":[],"needs_tests":true,"release":"","source_folders":["src/main/java"],"test_folders":["src/test/java"]},"seed":0,"shard":1,"shards":1,"timeout_ns":null}','/demo','52de7d56ee4107b60079e98400f1c3bc','17.0.15','0.1.0','finished',21,21,0,'2026-12-25 12:29:31','2026-12-25 12:29:33',1420428561);
INSERT INTO t_run VALUES(2,'e93e02b8dc053b71ed6fb77c7a34910f','demo','sample','fast',1,123,'{"all_tests":false,"compile_only":false,"exclude":[],"exclude_tests":[],"include":[],"include_tests":[],"levels":["statement"],"max_edits":2,"methods":"covered","min_edits":1,"operators":["copy","delete","replace","swap"],"patches":12,"per_method":false,"project":{"class_path":["/lib/junit-4.12.jar","/lib/hamcrest-core-1.3.jar"],"confined":true,"encoding":"","folder":"/demo","heap":"","java_home":"/usr/lib/jvm/java-17-openjdk-amd64","jvm_arguments":[],"needs_tests":true,"release":"","source_folders":["src/main/java"],"test_folders":["src/test/java"]},"seed":123,"shard":1,"shards":1,"timeout_ns":null}','/demo','52de7d56ee4107b60079e98400f1c3bc','17.0.15','0.1.0','finished',24,24,0,'2026-12-25 12:29:33','2026-12-25 12:29:34',1504130624);
CREATE TABLE t_word (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
INSERT INTO t_word VALUES(1,'refusal');
INSERT INTO t_word VALUES(2,'parser');
INSERT INTO t_word VALUES(3,'compiler.err.illegal.start.of.type');
INSERT INTO t_word VALUES(4,'compiler.err.premature.eof');
INSERT INTO t_word VALUES(5,'compiler.err.expected');
INSERT INTO t_word VALUES(6,'batch');
INSERT INTO t_word VALUES(7,'compiler.err.cant.resolve.location');
INSERT INTO t_word VALUES(8,'java.lang.AssertionError');
INSERT INTO t_word VALUES(9,'warm');
INSERT INTO t_word VALUES(10,'not-reached');
INSERT INTO t_word VALUES(11,'compiler.err.missing.ret.stmt');
INSERT INTO t_word VALUES(12,'same-bytecode');
INSERT INTO t_word VALUES(13,'javac');
INSERT INTO t_word VALUES(14,'compiler.err.missing.meth.body.or.decl.abstract');
INSERT INTO t_word VALUES(15,'compiler.err.variable.not.allowed');
INSERT INTO t_word VALUES(16,'compiler.err.already.defined');
INSERT INTO t_word VALUES(17,'same-program');
CREATE TABLE t_source (
  id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, path TEXT NOT NULL, encoding TEXT NOT NULL,
  text TEXT NOT NULL);
INSERT INTO t_source VALUES(1,'ddb42b61160c30bc2f36b6dc79f04656','src/main/java/A.java','UTF-8',replace('class A {\n  static int sum(int n) {\n    int sum = 0;\n    for (int i = 1; i <= n; i++) {\n      sum += i;\n    }\n    if (sum > 100) {\n      sum = 100;\n    }\n    n = 0;\n    return sum;\n  }\n}\n','\n',char(10)));
CREATE TABLE t_place (
  id INTEGER PRIMARY KEY, source INTEGER NOT NULL, level INTEGER NOT NULL,
  start_line INTEGER, start_col INTEGER, end_line INTEGER, end_col INTEGER,
  kind TEXT, slot TEXT, height INTEGER, fan_out INTEGER,
  UNIQUE (source, level, start_line, start_col, end_line, end_col));
INSERT INTO t_place VALUES(1,1,1,4,34,6,5,'block','loop-body',2,1);
INSERT INTO t_place VALUES(2,1,1,7,20,9,5,'block','then',2,1);
INSERT INTO t_place VALUES(3,1,0,2,1,2,25,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(4,1,0,4,1,4,34,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(5,1,0,6,1,6,5,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(6,1,0,7,1,7,20,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(7,1,0,9,1,9,5,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(8,1,0,12,1,12,3,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(9,1,0,3,1,3,16,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(10,1,0,5,1,5,15,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(11,1,0,8,1,8,16,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(12,1,0,10,1,10,10,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(13,1,0,11,1,11,15,NULL,NULL,NULL,NULL);
INSERT INTO t_place VALUES(14,1,1,3,5,3,16,'declaration','list',1,0);
INSERT INTO t_place VALUES(15,1,1,4,5,6,5,'for','list',3,1);
INSERT INTO t_place VALUES(16,1,1,5,7,5,15,'expression','list',1,0);
INSERT INTO t_place VALUES(17,1,1,7,5,9,5,'if','list',3,1);
INSERT INTO t_place VALUES(18,1,1,8,7,8,16,'expression','list',1,0);
INSERT INTO t_place VALUES(19,1,1,10,5,10,10,'expression','list',1,0);
INSERT INTO t_place VALUES(20,1,1,11,5,11,15,'return','list',1,0);
INSERT INTO t_place VALUES(21,1,1,2,25,12,3,'block','method-body',4,5);
CREATE TABLE t_test (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, number INTEGER NOT NULL, suite INTEGER NOT NULL,
  driver TEXT NOT NULL, class TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
  standing TEXT NOT NULL, reason TEXT, message TEXT, cpu_ns INTEGER, wall_ns INTEGER,
  cpu_limit_ns INTEGER, wall_limit_ns INTEGER, UNIQUE (run, number));
INSERT INTO t_test VALUES(1,1,0,0,'JUnit4','ATest','ATest#sum','ATest#sum','pass',NULL,NULL,104363942,117128842,1043639420,10000000000);
INSERT INTO t_test VALUES(2,2,0,0,'JUnit4','ATest','ATest#sum','ATest#sum','pass',NULL,NULL,104363942,117128842,1043639420,10000000000);
CREATE TABLE t_case (test INTEGER NOT NULL, name TEXT NOT NULL, result TEXT NOT NULL);
INSERT INTO t_case VALUES(1,'','passed');
INSERT INTO t_case VALUES(2,'','passed');
CREATE TABLE t_method (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, number INTEGER NOT NULL, source INTEGER NOT NULL,
  signature TEXT NOT NULL, start_line INTEGER, end_line INTEGER, lines INTEGER, statements INTEGER,
  insertion_points INTEGER, line_space INTEGER, statement_space INTEGER, tests INTEGER,
  lines_covered INTEGER, lines_coverable INTEGER, branches_covered INTEGER, branches INTEGER,
  hot_samples INTEGER, UNIQUE (run, number));
INSERT INTO t_method VALUES(1,1,0,1,'A.sum(int)',2,12,11,10,10,418,310,1,6,7,3,4,NULL);
INSERT INTO t_method VALUES(2,2,0,1,'A.sum(int)',2,12,11,10,10,418,310,1,6,7,3,4,NULL);
CREATE TABLE t_method_test (method INTEGER, test INTEGER, PRIMARY KEY (method, test)) WITHOUT ROWID;
INSERT INTO t_method_test VALUES(1,1);
INSERT INTO t_method_test VALUES(2,2);
CREATE TABLE t_variant (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, level INTEGER NOT NULL, sample INTEGER NOT NULL,
  size INTEGER NOT NULL, method INTEGER NOT NULL, operator INTEGER, edits TEXT NOT NULL,
  outcome INTEGER NOT NULL, identity INTEGER NOT NULL, duplicate INTEGER NOT NULL, reason INTEGER,
  failed_test INTEGER, tests_run INTEGER NOT NULL, decided_by INTEGER NOT NULL, reached INTEGER,
  same_bytecode INTEGER, trial INTEGER, find_ns INTEGER NOT NULL, apply_ns INTEGER NOT NULL,
  compile_ns INTEGER NOT NULL, test_ns INTEGER NOT NULL, UNIQUE (run, level, sample, size));
INSERT INTO t_variant VALUES(1,1,1,4,1,1,1,'statement delete 4:34-6:5',0,1,0,NULL,NULL,0,1,NULL,NULL,NULL,70,3837,0,0);
INSERT INTO t_variant VALUES(2,1,1,7,1,1,1,'statement delete 7:20-9:5',0,1,0,NULL,NULL,0,1,NULL,NULL,NULL,80,3346,0,0);
INSERT INTO t_variant VALUES(3,1,0,1,1,1,1,'line delete 2',1,0,0,3,NULL,0,2,NULL,NULL,NULL,1813,10900,1517108,0);
INSERT INTO t_variant VALUES(4,1,0,3,1,1,1,'line delete 4',1,0,0,3,NULL,0,2,NULL,NULL,NULL,90,7745,1517108,0);
INSERT INTO t_variant VALUES(5,1,0,5,1,1,1,'line delete 6',1,0,0,4,NULL,0,2,NULL,NULL,NULL,60,4088,1517108,0);
INSERT INTO t_variant VALUES(6,1,0,6,1,1,1,'line delete 7',1,0,0,5,NULL,0,2,NULL,NULL,NULL,70,3396,1517108,0);
INSERT INTO t_variant VALUES(7,1,0,8,1,1,1,'line delete 9',1,0,0,4,NULL,0,2,NULL,NULL,NULL,60,4008,1517108,0);
INSERT INTO t_variant VALUES(8,1,0,11,1,1,1,'line delete 12',1,0,0,4,NULL,0,2,NULL,NULL,NULL,80,3457,1517108,0);
INSERT INTO t_variant VALUES(9,1,0,2,1,1,1,'line delete 3',1,0,0,7,NULL,0,6,NULL,NULL,NULL,70,5340,19225880,0);
INSERT INTO t_variant VALUES(10,1,0,4,1,1,1,'line delete 5',3,0,0,8,1,1,9,1,0,1,80,4047,19225880,397545841);
INSERT INTO t_variant VALUES(11,1,0,7,1,1,1,'line delete 8',8,0,0,NULL,NULL,0,10,0,0,NULL,70,3657,19225880,5279);
INSERT INTO t_variant VALUES(12,1,0,9,1,1,1,'line delete 10',8,0,0,NULL,NULL,1,9,1,0,NULL,120,3857,19225880,3178150);
INSERT INTO t_variant VALUES(13,1,0,10,1,1,1,'line delete 11',1,0,0,11,NULL,0,6,NULL,NULL,NULL,80,3197,19225880,0);
INSERT INTO t_variant VALUES(14,1,1,2,1,1,1,'statement delete 3:5-3:16',1,0,0,7,NULL,0,6,NULL,NULL,NULL,60,3977,19225880,0);
INSERT INTO t_variant VALUES(15,1,1,3,1,1,1,'statement delete 4:5-6:5',3,0,0,8,1,1,9,1,0,2,70,2695,19225880,2540544);
INSERT INTO t_variant VALUES(16,1,1,5,1,1,1,'statement delete 5:7-5:15',3,0,0,8,1,0,12,1,0,1,60,3677,19225880,0);
INSERT INTO t_variant VALUES(17,1,1,6,1,1,1,'statement delete 7:5-9:5',8,0,0,NULL,NULL,1,9,1,0,NULL,81,3326,19225880,2246873);
INSERT INTO t_variant VALUES(18,1,1,8,1,1,1,'statement delete 8:7-8:16',8,0,0,NULL,NULL,0,12,0,0,NULL,70,3226,19225880,0);
INSERT INTO t_variant VALUES(19,1,1,9,1,1,1,'statement delete 10:5-10:10',8,0,0,NULL,NULL,0,12,1,0,NULL,100,3577,19225880,0);
INSERT INTO t_variant VALUES(20,1,1,10,1,1,1,'statement delete 11:5-11:15',1,0,0,11,NULL,0,6,NULL,NULL,NULL,80,3286,19225880,0);
INSERT INTO t_variant VALUES(21,1,1,1,1,1,1,'statement delete 2:25-12:3',1,0,0,14,NULL,0,13,NULL,NULL,NULL,111,2935,34780220,0);
INSERT INTO t_variant VALUES(22,2,1,3,1,2,1,'statement delete 4:34-6:5',0,1,0,NULL,NULL,0,1,NULL,NULL,NULL,150,2986,0,0);
INSERT INTO t_variant VALUES(23,2,1,7,1,2,1,'statement delete 4:34-6:5',0,1,1,NULL,NULL,0,1,NULL,NULL,NULL,85,2846,0,0);
INSERT INTO t_variant VALUES(24,2,1,11,1,2,1,'statement delete 4:34-6:5',0,1,1,NULL,NULL,0,1,NULL,NULL,NULL,70,2645,0,0);
INSERT INTO t_variant VALUES(25,2,1,1,1,2,3,'statement swap 3:5-3:16 with 7:20-9:5',1,0,0,15,NULL,0,2,NULL,NULL,NULL,1127,9367,1504912,0);
INSERT INTO t_variant VALUES(26,2,1,1,2,2,NULL,'statement swap 3:5-3:16 with 7:20-9:5 | statement copy 2:25-12:3 after 7:5-9:5',1,0,0,15,NULL,0,2,NULL,NULL,NULL,1127,10940,1504912,0);
INSERT INTO t_variant VALUES(27,2,1,2,1,2,0,'statement copy 7:20-9:5 into 4:34-6:5',3,0,0,8,2,1,9,1,0,3,331,4679,14671684,386356640);
INSERT INTO t_variant VALUES(28,2,1,2,2,2,NULL,'statement copy 7:20-9:5 into 4:34-6:5 | statement copy 4:5-6:5 after 8:7-8:16',3,0,0,8,2,1,9,1,0,4,331,5730,14671684,3152261);
INSERT INTO t_variant VALUES(29,2,1,3,2,2,NULL,'statement delete 4:34-6:5 | statement replace 10:5-10:10 with 10:5-10:10',8,1,0,NULL,NULL,0,12,1,1,NULL,150,3948,14671684,4068);
INSERT INTO t_variant VALUES(30,2,1,5,1,2,2,'statement replace 4:34-6:5 with 2:25-12:3',1,0,0,16,NULL,0,6,NULL,NULL,NULL,125,5751,14671684,0);
INSERT INTO t_variant VALUES(31,2,1,5,2,2,NULL,'statement replace 4:34-6:5 with 2:25-12:3 | statement delete 3:5-3:16',1,0,0,16,NULL,0,6,NULL,NULL,NULL,125,6261,14671684,0);
INSERT INTO t_variant VALUES(32,2,1,6,1,2,3,'statement swap 8:7-8:16 with 4:34-6:5',1,0,0,7,NULL,0,6,NULL,NULL,NULL,95,4309,14671684,0);
INSERT INTO t_variant VALUES(33,2,1,6,2,2,NULL,'statement swap 8:7-8:16 with 4:34-6:5 | statement replace 11:5-11:15 with 7:20-9:5',1,0,0,7,NULL,0,6,NULL,NULL,NULL,95,4789,14671684,0);
INSERT INTO t_variant VALUES(34,2,1,7,2,2,NULL,'statement delete 4:34-6:5 | statement replace 3:5-3:16 with 8:7-8:16',1,0,0,7,NULL,0,6,NULL,NULL,NULL,85,3307,14671684,0);
INSERT INTO t_variant VALUES(35,2,1,8,1,2,1,'statement delete 4:5-6:5',3,0,0,8,2,1,9,1,0,5,80,5851,14671684,2784170);
INSERT INTO t_variant VALUES(36,2,1,8,2,2,NULL,'statement delete 4:5-6:5 | statement delete 11:5-11:15',1,0,0,11,NULL,0,6,NULL,NULL,NULL,80,2595,14671684,0);
INSERT INTO t_variant VALUES(37,2,1,9,1,2,2,'statement replace 11:5-11:15 with 4:5-6:5',1,0,0,11,NULL,0,6,NULL,NULL,NULL,110,4147,14671684,0);
INSERT INTO t_variant VALUES(38,2,1,9,2,2,NULL,'statement replace 11:5-11:15 with 4:5-6:5 | statement replace 7:20-9:5 with 11:5-11:15',1,0,0,11,NULL,0,17,NULL,NULL,NULL,110,3777,0,0);
INSERT INTO t_variant VALUES(39,2,1,10,1,2,3,'statement swap 5:7-5:15 with 7:5-9:5',1,0,0,7,NULL,0,6,NULL,NULL,NULL,80,3717,14671684,0);
INSERT INTO t_variant VALUES(40,2,1,10,2,2,NULL,'statement swap 5:7-5:15 with 7:5-9:5 | statement replace 10:5-10:10 with 4:34-6:5',1,0,0,7,NULL,0,6,NULL,NULL,NULL,80,4248,14671684,0);
INSERT INTO t_variant VALUES(41,2,1,11,2,2,NULL,'statement delete 4:34-6:5 | statement replace 4:5-6:5 with 3:5-3:16',1,0,0,16,NULL,0,6,NULL,NULL,NULL,70,5560,14671684,0);
INSERT INTO t_variant VALUES(42,2,1,12,1,2,2,'statement replace 2:25-12:3 with 4:34-6:5',1,0,0,7,NULL,0,6,NULL,NULL,NULL,95,1693,14671684,0);
INSERT INTO t_variant VALUES(43,2,1,12,2,2,NULL,'statement replace 2:25-12:3 with 4:34-6:5 | statement swap 8:7-8:16 with 4:5-6:5',1,0,0,7,NULL,0,17,NULL,NULL,NULL,95,1463,0,0);
INSERT INTO t_variant VALUES(44,2,1,4,1,2,1,'statement delete 2:25-12:3',1,0,0,14,NULL,0,13,NULL,NULL,NULL,110,1693,33880961,0);
INSERT INTO t_variant VALUES(45,2,1,4,2,2,NULL,'statement delete 2:25-12:3 | statement swap 10:5-10:10 with 4:34-6:5',1,0,0,14,NULL,0,17,NULL,NULL,NULL,110,4358,0,0);
CREATE TABLE t_edit (
  variant INTEGER, position INTEGER, operator INTEGER NOT NULL, applied INTEGER NOT NULL,
  at_block_start INTEGER NOT NULL, target INTEGER NOT NULL, source INTEGER,
  PRIMARY KEY (variant, position)) WITHOUT ROWID;
INSERT INTO t_edit VALUES(1,1,1,0,0,1,NULL);
INSERT INTO t_edit VALUES(2,1,1,0,0,2,NULL);
INSERT INTO t_edit VALUES(3,1,1,1,0,3,NULL);
INSERT INTO t_edit VALUES(4,1,1,1,0,4,NULL);
INSERT INTO t_edit VALUES(5,1,1,1,0,5,NULL);
INSERT INTO t_edit VALUES(6,1,1,1,0,6,NULL);
INSERT INTO t_edit VALUES(7,1,1,1,0,7,NULL);
INSERT INTO t_edit VALUES(8,1,1,1,0,8,NULL);
INSERT INTO t_edit VALUES(9,1,1,1,0,9,NULL);
INSERT INTO t_edit VALUES(10,1,1,1,0,10,NULL);
INSERT INTO t_edit VALUES(11,1,1,1,0,11,NULL);
INSERT INTO t_edit VALUES(12,1,1,1,0,12,NULL);
INSERT INTO t_edit VALUES(13,1,1,1,0,13,NULL);
INSERT INTO t_edit VALUES(14,1,1,1,0,14,NULL);
INSERT INTO t_edit VALUES(15,1,1,1,0,15,NULL);
INSERT INTO t_edit VALUES(16,1,1,1,0,16,NULL);
INSERT INTO t_edit VALUES(17,1,1,1,0,17,NULL);
INSERT INTO t_edit VALUES(18,1,1,1,0,18,NULL);
INSERT INTO t_edit VALUES(19,1,1,1,0,19,NULL);
INSERT INTO t_edit VALUES(20,1,1,1,0,20,NULL);
INSERT INTO t_edit VALUES(21,1,1,1,0,21,NULL);
INSERT INTO t_edit VALUES(22,1,1,0,0,1,NULL);
INSERT INTO t_edit VALUES(23,1,1,0,0,1,NULL);
INSERT INTO t_edit VALUES(24,1,1,0,0,1,NULL);
INSERT INTO t_edit VALUES(25,1,3,1,0,14,2);
INSERT INTO t_edit VALUES(26,1,3,1,0,14,2);
INSERT INTO t_edit VALUES(26,2,0,1,0,17,21);
INSERT INTO t_edit VALUES(27,1,0,1,1,1,2);
INSERT INTO t_edit VALUES(28,1,0,1,1,1,2);
INSERT INTO t_edit VALUES(28,2,0,1,0,18,15);
INSERT INTO t_edit VALUES(29,1,1,0,0,1,NULL);
INSERT INTO t_edit VALUES(29,2,2,1,0,19,19);
INSERT INTO t_edit VALUES(30,1,2,1,0,1,21);
INSERT INTO t_edit VALUES(31,1,2,1,0,1,21);
INSERT INTO t_edit VALUES(31,2,1,1,0,14,NULL);
INSERT INTO t_edit VALUES(32,1,3,1,0,18,1);
INSERT INTO t_edit VALUES(33,1,3,1,0,18,1);
INSERT INTO t_edit VALUES(33,2,2,1,0,20,2);
INSERT INTO t_edit VALUES(34,1,1,0,0,1,NULL);
INSERT INTO t_edit VALUES(34,2,2,1,0,14,18);
INSERT INTO t_edit VALUES(35,1,1,1,0,15,NULL);
INSERT INTO t_edit VALUES(36,1,1,1,0,15,NULL);
INSERT INTO t_edit VALUES(36,2,1,1,0,20,NULL);
INSERT INTO t_edit VALUES(37,1,2,1,0,20,15);
INSERT INTO t_edit VALUES(38,1,2,1,0,20,15);
INSERT INTO t_edit VALUES(38,2,2,0,0,2,20);
INSERT INTO t_edit VALUES(39,1,3,1,0,16,17);
INSERT INTO t_edit VALUES(40,1,3,1,0,16,17);
INSERT INTO t_edit VALUES(40,2,2,1,0,19,1);
INSERT INTO t_edit VALUES(41,1,1,0,0,1,NULL);
INSERT INTO t_edit VALUES(41,2,2,1,0,15,14);
INSERT INTO t_edit VALUES(42,1,2,1,0,21,1);
INSERT INTO t_edit VALUES(43,1,2,1,0,21,1);
INSERT INTO t_edit VALUES(43,2,3,0,0,18,15);
INSERT INTO t_edit VALUES(44,1,1,1,0,21,NULL);
INSERT INTO t_edit VALUES(45,1,1,1,0,21,NULL);
INSERT INTO t_edit VALUES(45,2,3,0,0,19,1);
CREATE TABLE t_result (
  trial INTEGER, test INTEGER, outcome INTEGER NOT NULL, reason INTEGER, message TEXT,
  wall_ns INTEGER, cpu_ns INTEGER, PRIMARY KEY (trial, test)) WITHOUT ROWID;
INSERT INTO t_result VALUES(1,1,3,8,'expected:<6> but was:<0>',2177714,2188573);
INSERT INTO t_result VALUES(2,1,3,8,'expected:<6> but was:<0>',145733,149611);
INSERT INTO t_result VALUES(3,2,3,8,'expected:<6> but was:<100>',1563892,1573450);
INSERT INTO t_result VALUES(4,2,3,8,'expected:<6> but was:<103>',111129,113273);
INSERT INTO t_result VALUES(5,2,3,8,'expected:<6> but was:<0>',124723,129874);
CREATE TABLE t_audit (
  variant INTEGER NOT NULL, whole_suite INTEGER NOT NULL, outcome INTEGER NOT NULL, reason TEXT,
  failed_test TEXT, agreement TEXT NOT NULL, compile_ns INTEGER, test_ns INTEGER, audited TEXT NOT NULL);
INSERT INTO t_audit VALUES(27,0,3,'java.lang.AssertionError','ATest#sum','agree',780046971,310754396,'2026-12-25 12:29:35');
INSERT INTO t_audit VALUES(32,0,1,'compiler.err.cant.resolve.location',NULL,'agree',46416297,0,'2026-12-25 12:29:35');
CREATE VIEW runs AS
SELECT id, id AS run_id, subject, command, state, done, planned, engine, seed, options, project, fingerprint, jdk,
       tool_version, parts_left_out, started, updated, wall_ns
FROM t_run;
CREATE VIEW variants AS
SELECT v.id, v.run AS run_id, r.subject, CASE v.level WHEN 0 THEN 'line' WHEN 1 THEN 'statement' END AS level, v.sample, v.size, s.path AS file,
       m.signature AS method, s.path || ' | ' || v.edits AS patch, CASE v.outcome WHEN 0 THEN 'refused' WHEN 1 THEN 'compile-error' WHEN 2 THEN 'compiled' WHEN 3 THEN 'test-failure' WHEN 4 THEN 'timeout' WHEN 5 THEN 'out-of-memory' WHEN 6 THEN 'exit' WHEN 7 THEN 'crash' WHEN 8 THEN 'pass' WHEN 9 THEN 'skipped' END AS outcome,
       CASE v.outcome WHEN 0 THEN NULL ELSE v.outcome != 1 END AS compiled, CASE WHEN v.outcome NOT IN (0, 2) THEN v.outcome = 8 END AS passed, v.identity, v.duplicate,
       (SELECT text FROM t_word WHERE id = v.reason) AS reason,
       (SELECT name FROM t_test WHERE id = v.failed_test) AS failed_test, v.tests_run,
       (SELECT text FROM t_word WHERE id = v.decided_by) AS decided_by, v.reached, v.same_bytecode,
       v.find_ns, v.apply_ns, v.compile_ns, v.test_ns
FROM t_variant v JOIN t_run r ON r.id = v.run JOIN t_method m ON m.id = v.method
     JOIN t_source s ON s.id = m.source;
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
       sum((NOT v.identity AND NOT v.duplicate) * CASE v.outcome WHEN 0 THEN NULL ELSE v.outcome != 1 END) AS compiled,
       sum((NOT v.identity AND NOT v.duplicate) * CASE WHEN v.outcome NOT IN (0, 2) THEN v.outcome = 8 END) AS passed,
       sum(NOT v.identity) AS draws, sum((NOT v.identity) * CASE v.outcome WHEN 0 THEN NULL ELSE v.outcome != 1 END) AS draws_compiled,
       sum((NOT v.identity) * CASE WHEN v.outcome NOT IN (0, 2) THEN v.outcome = 8 END) AS draws_passed
FROM t_variant v GROUP BY v.run, v.method, v.level, v.size, v.operator;
CREATE VIEW rates AS
SELECT c.run AS run_id, r.subject, CASE c.level WHEN 0 THEN 'line' WHEN 1 THEN 'statement' END AS level, c.size,
       CASE WHEN k.apart THEN CASE c.operator WHEN 0 THEN 'copy' WHEN 1 THEN 'delete' WHEN 2 THEN 'replace' WHEN 3 THEN 'swap' END END AS operator, sum(c.variants) AS variants,
       coalesce(sum(c.compiled), 0) AS compiled, CASE WHEN r.tested THEN coalesce(sum(c.passed), 0) END AS passed,
       1.0 * sum(c.compiled) / sum(c.variants) AS compile_rate,
       CASE WHEN r.tested THEN 1.0 * sum(c.passed) / sum(c.variants) END AS smr,
       CASE WHEN r.tested THEN 1.0 * sum(c.passed) / sum(c.compiled) END AS nvr, sum(c.draws) AS draws,
       coalesce(sum(c.draws_compiled), 0) AS draws_compiled,
       CASE WHEN r.tested THEN coalesce(sum(c.draws_passed), 0) END AS draws_passed
FROM t_counts c JOIN t_run r ON r.id = c.run JOIN t_method m ON m.id = c.method
     JOIN t_source s ON s.id = m.source
     JOIN (SELECT 0 AS apart UNION ALL SELECT 1) k ON c.size = 1 OR NOT k.apart
GROUP BY c.run, c.level, c.size, k.apart, c.operator * k.apart;
CREATE VIEW method_rates AS
SELECT c.run AS run_id, r.subject, s.path AS file, m.signature AS method, CASE c.level WHEN 0 THEN 'line' WHEN 1 THEN 'statement' END AS level, c.size,
       CASE WHEN k.apart THEN CASE c.operator WHEN 0 THEN 'copy' WHEN 1 THEN 'delete' WHEN 2 THEN 'replace' WHEN 3 THEN 'swap' END END AS operator, sum(c.variants) AS variants,
       coalesce(sum(c.compiled), 0) AS compiled, CASE WHEN r.tested THEN coalesce(sum(c.passed), 0) END AS passed,
       1.0 * sum(c.compiled) / sum(c.variants) AS compile_rate,
       CASE WHEN r.tested THEN 1.0 * sum(c.passed) / sum(c.variants) END AS smr,
       CASE WHEN r.tested THEN 1.0 * sum(c.passed) / sum(c.compiled) END AS nvr, sum(c.draws) AS draws,
       coalesce(sum(c.draws_compiled), 0) AS draws_compiled,
       CASE WHEN r.tested THEN coalesce(sum(c.draws_passed), 0) END AS draws_passed
FROM t_counts c JOIN t_run r ON r.id = c.run JOIN t_method m ON m.id = c.method
     JOIN t_source s ON s.id = m.source
     JOIN (SELECT 0 AS apart UNION ALL SELECT 1) k ON c.size = 1 OR NOT k.apart
GROUP BY c.run, c.method, c.level, c.size, k.apart, c.operator * k.apart;
CREATE VIEW methods AS
SELECT m.run AS run_id, r.subject, s.path AS file, m.signature AS method, m.start_line, m.end_line,
       m.lines, m.statements, m.insertion_points, m.line_space, m.statement_space, m.tests,
       m.lines_covered, m.lines_coverable, 1.0 * m.lines_covered / m.lines_coverable AS line_coverage,
       m.branches_covered, m.branches, 1.0 * m.branches_covered / m.branches AS branch_coverage,
       m.hot_samples
FROM t_method m JOIN t_run r ON r.id = m.run JOIN t_source s ON s.id = m.source;
CREATE VIEW tests AS
SELECT t.run AS run_id, r.subject, t.name || coalesce(c.name, '') AS name, t.name AS test,
       CASE WHEN t.standing IN ('pass', 'failing') AND c.result = 'skipped' THEN 'skipped' ELSE t.standing END AS status,
       t.standing IN ('pass', 'skipped') AS used, t.reason, t.message, t.cpu_ns, t.wall_ns,
       t.cpu_limit_ns, t.wall_limit_ns
FROM t_test t JOIN t_run r ON r.id = t.run JOIN t_case c ON c.test = t.id;
CREATE VIEW method_tests AS
SELECT m.run AS run_id, s.path AS file, m.signature AS method, t.name AS test
FROM t_method_test x JOIN t_method m ON m.id = x.method JOIN t_test t ON t.id = x.test
     JOIN t_source s ON s.id = m.source;
CREATE VIEW test_results AS
SELECT v.id AS variant_id, v.run AS run_id, t.name AS test, CASE x.outcome WHEN 0 THEN 'refused' WHEN 1 THEN 'compile-error' WHEN 2 THEN 'compiled' WHEN 3 THEN 'test-failure' WHEN 4 THEN 'timeout' WHEN 5 THEN 'out-of-memory' WHEN 6 THEN 'exit' WHEN 7 THEN 'crash' WHEN 8 THEN 'pass' WHEN 9 THEN 'skipped' END AS outcome,
       CASE x.outcome WHEN 9 THEN NULL ELSE x.outcome = 8 END AS passed,
       (SELECT text FROM t_word WHERE id = x.reason) AS reason, x.message, x.wall_ns, x.cpu_ns
FROM t_variant v JOIN t_result x ON x.trial = v.trial JOIN t_test t ON t.id = x.test;
CREATE VIEW audits AS
SELECT x.variant AS variant_id, v.run AS run_id, x.whole_suite, CASE v.outcome WHEN 0 THEN 'refused' WHEN 1 THEN 'compile-error' WHEN 2 THEN 'compiled' WHEN 3 THEN 'test-failure' WHEN 4 THEN 'timeout' WHEN 5 THEN 'out-of-memory' WHEN 6 THEN 'exit' WHEN 7 THEN 'crash' WHEN 8 THEN 'pass' WHEN 9 THEN 'skipped' END AS stored_outcome,
       CASE x.outcome WHEN 0 THEN 'refused' WHEN 1 THEN 'compile-error' WHEN 2 THEN 'compiled' WHEN 3 THEN 'test-failure' WHEN 4 THEN 'timeout' WHEN 5 THEN 'out-of-memory' WHEN 6 THEN 'exit' WHEN 7 THEN 'crash' WHEN 8 THEN 'pass' WHEN 9 THEN 'skipped' END AS outcome, x.reason, x.failed_test, x.agreement, x.compile_ns, x.test_ns, x.audited
FROM t_audit x JOIN t_variant v ON v.id = x.variant;
CREATE VIEW sources AS
SELECT DISTINCT m.run AS run_id, s.path AS file, s.encoding, s.text
FROM t_method m JOIN t_source s ON s.id = m.source;
COMMIT;
PRAGMA application_id = 1297437761;
PRAGMA user_version = 1;

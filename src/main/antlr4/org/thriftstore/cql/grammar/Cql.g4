// CQL3 at the level of Cassandra 2.2. Every choice is settled within a few tokens, so parsing takes
// linear time. It also takes what 3.x writes in a schema, and the fields of multi-cell user types.
grammar Cql;

options { caseInsensitive = true; }

input : statement ';'* EOF ;

statement
  : select | write | batch | use | truncate
  | createKeyspace | alterKeyspace | dropKeyspace
  | createTable | alterTable | dropTable
  | createIndex | dropIndex
  | createType | alterType | dropType
  ;

// Reads

select
  : SELECT JSON? DISTINCT? ('*' | selection (',' selection)*)
    FROM qualifiedName where? (ORDER BY ordering (',' ordering)*)?
    (LIMIT limit=integer)? (ALLOW FILTERING)?
  ;
selection : selector (AS name)? ;
selector
  : ( COUNT '(' ('*' | INTEGER) ')'
    | (WRITETIME | TTL) '(' column=name ')'
    | functionName '(' (selector (',' selector)*)? ')'
    | column=name
    )
    ('.' fields+=name)*
  ;
ordering : name (ASC | DESC)? ;

where : WHERE relation (AND relation)* ;
relation
  : name test                        # columnRelation
  | name CONTAINS KEY? term          # containsRelation
  | name '[' term ']' comparison term  # entryRelation
  | TOKEN names comparison term      # tokenRelation
  | names test                       # rowRelation
  | '(' relation ')'                 # bracketedRelation
  ;
test : comparison term | IN (marker | '(' terms? ')') ;
comparison : '=' | '<' | '<=' | '>' | '>=' | '!=' ;

// Writes

write : insert | update | delete ;
insert
  : INSERT INTO qualifiedName (names VALUES '(' terms ')' | JSON (STRING | marker)) ifNotExists? using?
  ;
update : UPDATE qualifiedName using? SET assignment (',' assignment)* where conditions? ;
delete
  : DELETE (element (',' element)*)? FROM qualifiedName (USING TIMESTAMP integer)? where conditions?
  ;
batch : BEGIN (UNLOGGED | COUNTER)? BATCH using? (write ';'?)* APPLY BATCH ;

using : USING usingItem (AND usingItem)* ;
usingItem : (TIMESTAMP | TTL) integer ;
element : name ('[' term ']' | '.' member=name)? ;
assignment
  : name '[' term ']' '=' term
  | name '.' member=name '=' term
  | name '=' (term ('+' name)? | name (sign=('+' | '-') term | INTEGER))
  ;
conditions : ifExists | IF condition (AND condition)* ;
condition : element test ;

// Definitions

use : USE name ;
truncate : TRUNCATE TABLE? qualifiedName ;

createKeyspace : CREATE KEYSPACE ifNotExists? name properties ;
alterKeyspace : ALTER KEYSPACE name properties ;
dropKeyspace : DROP KEYSPACE ifExists? name ;

createTable
  : CREATE TABLE ifNotExists? qualifiedName '(' tablePart (',' tablePart?)* ')'
    (WITH tableOption (AND tableOption)*)?
  ;
tablePart : columnDeclaration (PRIMARY KEY)? | PRIMARY KEY '(' (name | names) (',' name)* ')' ;
columnDeclaration : name type STATIC? ;
tableOption
  : property
  | COMPACT STORAGE
  | CLUSTERING ORDER BY '(' clusteringOrder (',' clusteringOrder)* ')'
  ;
clusteringOrder : name (ASC | DESC) ;

alterTable
  : ALTER TABLE qualifiedName
    ( ADD columnDeclaration
    | ALTER name TYPE type
    | DROP name (USING TIMESTAMP INTEGER)?
    | RENAME name TO name (AND name TO name)*
    | properties
    )
  ;
dropTable : DROP TABLE ifExists? qualifiedName ;

createIndex
  : CREATE CUSTOM? INDEX ifNotExists? index=name? ON qualifiedName
    '(' (column=name | target=(KEYS | VALUES | ENTRIES | FULL) '(' column=name ')') ')'
    (USING STRING)? properties?
  ;
dropIndex : DROP INDEX ifExists? qualifiedName ;

createType : CREATE TYPE ifNotExists? qualifiedName '(' field (',' field?)* ')' ;
alterType
  : ALTER TYPE qualifiedName
    (ADD field | ALTER name TYPE type | RENAME name TO name (AND name TO name)*)
  ;
dropType : DROP TYPE ifExists? qualifiedName ;
field : name type ;

ifExists : IF EXISTS ;
ifNotExists : IF NOT EXISTS ;
properties : WITH property (AND property)* ;
property : name '=' (constant | word=name | '{' (setting (',' setting)*)? '}') ;
setting : constant ':' constant ;

type : STRING | (SET | qualifiedName) ('<' type (',' type)* '>')? ;

// Values

term
  : constant                                                         # constantTerm
  | NULL                                                             # nullTerm
  | marker                                                           # markerTerm
  | '[' terms? ']'                                                   # listTerm
  | '{' (term (colon=':' term (',' term ':' term)* | (',' term)*))? '}'  # bracedTerm
  | '{' name ':' term (',' name ':' term)* '}'                       # userTypeTerm
  | functionName '(' terms? ')'                                      # callTerm
  | '(' type ')' term                                                # castTerm
  | '(' terms ')'                                                    # tupleTerm
  ;
terms : term (',' term)* ;
constant : STRING | INTEGER | FLOAT | BOOLEAN | UUID | HEX | '-'? (NAN | INFINITY) ;
integer : INTEGER | marker ;
marker : '?' | ':' name ;

// Names

qualifiedName : (name '.')? name ;
names : '(' name (',' name)* ')' ;
name : IDENTIFIER | QUOTED_NAME | unreserved ;
functionName : (name '.')? (IDENTIFIER | QUOTED_NAME | TOKEN | COUNT) ;
unreserved
  : AS | CLUSTERING | COMPACT | CONTAINS | COUNT | COUNTER | CUSTOM | DISTINCT | ENTRIES | EXISTS
  | FILTERING | JSON | KEY | KEYS | STATIC | STORAGE | TIMESTAMP | TTL | TYPE | VALUES | WRITETIME
  ;

// Words

ADD : 'add' ;
ALLOW : 'allow' ;
ALTER : 'alter' ;
AND : 'and' ;
APPLY : 'apply' ;
AS : 'as' ;
ASC : 'asc' ;
BATCH : 'batch' ;
BEGIN : 'begin' ;
BY : 'by' ;
CLUSTERING : 'clustering' ;
COMPACT : 'compact' ;
CONTAINS : 'contains' ;
COUNT : 'count' ;
COUNTER : 'counter' ;
CREATE : 'create' ;
CUSTOM : 'custom' ;
DELETE : 'delete' ;
DESC : 'desc' ;
DISTINCT : 'distinct' ;
DROP : 'drop' ;
ENTRIES : 'entries' ;
EXISTS : 'exists' ;
FILTERING : 'filtering' ;
FROM : 'from' ;
FULL : 'full' ;
IF : 'if' ;
IN : 'in' ;
INDEX : 'index' ;
INFINITY : 'infinity' ;
INSERT : 'insert' ;
INTO : 'into' ;
JSON : 'json' ;
KEY : 'key' ;
KEYS : 'keys' ;
KEYSPACE : 'keyspace' | 'schema' ;
LIMIT : 'limit' ;
NAN : 'nan' ;
NOT : 'not' ;
NULL : 'null' ;
ON : 'on' ;
ORDER : 'order' ;
PRIMARY : 'primary' ;
RENAME : 'rename' ;
SELECT : 'select' ;
SET : 'set' ;
STATIC : 'static' ;
STORAGE : 'storage' ;
TABLE : 'table' | 'columnfamily' ;
TIMESTAMP : 'timestamp' ;
TO : 'to' ;
TOKEN : 'token' ;
TRUNCATE : 'truncate' ;
TTL : 'ttl' ;
TYPE : 'type' ;
UNLOGGED : 'unlogged' ;
UPDATE : 'update' ;
USE : 'use' ;
USING : 'using' ;
VALUES : 'values' ;
WHERE : 'where' ;
WITH : 'with' ;
WRITETIME : 'writetime' ;

// Cassandra reserves these for statements about roles, so they are no names here either.
RESERVED : 'authorize' | 'grant' | 'modify' | 'norecursive' | 'of' | 'revoke' ;

BOOLEAN : 'true' | 'false' ;
IDENTIFIER : [a-z] [a-z0-9_]* ;
QUOTED_NAME : '"' (~'"' | '""')+ '"' ;
STRING : '\'' (~'\'' | '\'\'')* '\'' | '$$' .*? '$$' ;
INTEGER : '-'? [0-9]+ ;
FLOAT : INTEGER (EXPONENT | '.' [0-9]* EXPONENT?) ;
HEX : '0x' [0-9a-f]* ;
UUID : QUAD QUAD '-' QUAD '-' QUAD '-' QUAD '-' QUAD QUAD QUAD ;

fragment EXPONENT : 'e' [+-]? [0-9]+ ;
fragment QUAD : [0-9a-f] [0-9a-f] [0-9a-f] [0-9a-f] ;

// A statement that was read from a file may start with a byte order mark.
SPACE : [ \t\r\n\uFEFF]+ -> skip ;
LINE_COMMENT : ('--' | '//') ~[\r\n]* -> skip ;
BLOCK_COMMENT : '/*' .*? '*/' -> skip ;

// Leaves every error to the parser, which knows what was expected.
UNEXPECTED : . ;

-- LOGIN is the test's own word. Cassandra 2.2.19 gives these answers too.
LOGIN cassandra cassandra
CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
CREATE TABLE shop.orders (k int PRIMARY KEY, v text)
CREATE TABLE shop.cards (k int PRIMARY KEY, v text)
ALTER KEYSPACE system_auth WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
CREATE USER ann WITH PASSWORD 'it''s-é' NOSUPERUSER
create user 'Bob Lee' with password 'b';
/* a group */ CREATE ROLE Readers
CREATE ROLE boss WITH PASSWORD = 'c' AND LOGIN = true AND SUPERUSER = true
CREATE ROLE robot WITH PASSWORD = 'r'
CREATE USER ann WITH PASSWORD 'again'
  ! already exists
CREATE USER IF NOT EXISTS ann WITH PASSWORD 'again'
ALTER USER nobody WITH PASSWORD 'x'
  ! nobody doesn't exist
ALTER USER ann
  ! can't be empty
CREATE ROLE x WITH LOGIN = maybe
  ! line 1
LIST USERS
  name text | super boolean
  Bob Lee | false
  ann | false
  boss | true
  cassandra | true

-- Logins
LOGIN ann again
  ! incorrect
LOGIN nobody x
  ! incorrect
LOGIN robot r
  ! not permitted to log in
LOGIN ann it's-é
SELECT * FROM shop.orders
  ! permission
CREATE USER eve WITH PASSWORD 'e'
  ! sufficient privileges
ALTER USER 'Bob Lee' WITH PASSWORD 'mine'
  ! sufficient privileges
ALTER USER ann SUPERUSER
  ! superuser
GRANT SELECT ON shop.orders TO ann
  ! permission
GRANT boss TO ann
  ! sufficient privileges
SELECT * FROM system_auth.roles
  ! permission
LIST ALL PERMISSIONS
  ! not authorized
ALTER USER ann WITH PASSWORD 'a'

-- Writing gives no right to read, and neither gives one to change the schema.
LOGIN boss c
GRANT MODIFY ON TABLE shop.orders TO ann
GRANT SELECT PERMISSION ON KEYSPACE shop TO readers
GRANT CREATE ON shop.orders TO ann
  ! does not support
GRANT SELECT ON shop.absent TO ann
  ! <table shop.absent> doesn't exist
GRANT SELECT ON shop.orders TO nobody
  ! nobody doesn't exist
LOGIN ann a
INSERT INTO shop.orders (k, v) VALUES (1, 'tea')
SELECT * FROM shop.orders
  ! permission
UPDATE shop.orders SET v = 'x' WHERE k = 1 IF v = 'guess'
  ! permission
BEGIN BATCH INSERT INTO shop.orders (k, v) VALUES (2, 'a') INSERT INTO shop.cards (k, v) VALUES (2, 'a') APPLY BATCH
  ! permission
ALTER TABLE shop.orders ADD w int
  ! permission
DROP TABLE shop.orders
  ! permission
CREATE TABLE shop.mine (k int PRIMARY KEY)
  ! permission

-- Roles pass their grants on.
LOGIN boss c
GRANT readers TO ann
GRANT readers TO ann
  ! is a member of
GRANT ann TO readers
  ! is a member of
REVOKE boss FROM ann
  ! is not a member of
LOGIN ann a
SELECT * FROM shop.orders
  k int | v text
  1 | tea
DELETE FROM shop.cards WHERE k = 1
  ! permission
LIST ALL OF ann
  role text | username text | resource text | permission text
  ann | ann | <table shop.orders> | MODIFY
  readers | readers | <keyspace shop> | SELECT
LIST SELECT ON shop.orders OF ann NORECURSIVE
LIST ROLES
  role text | super boolean | login boolean | options map<text, text>
  ann | false | true | []
  readers | false | false | []
LIST ROLES OF boss
  ! not authorized

-- Whoever makes a table has it, and its grants go with it.
LOGIN boss c
GRANT CREATE ON KEYSPACE shop TO ann
LOGIN ann a
CREATE TABLE shop.mine (k int PRIMARY KEY, v text)
CREATE INDEX by_v ON shop.mine (v)
DROP INDEX shop.by_v
GRANT MODIFY ON shop.mine TO 'Bob Lee'
CREATE KEYSPACE other WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
  ! permission
DROP KEYSPACE shop
  ! permission
LOGIN boss c
LIST ALL PERMISSIONS ON shop.mine NORECURSIVE
  role text | username text | resource text | permission text
  Bob Lee | Bob Lee | <table shop.mine> | MODIFY
  ann | ann | <table shop.mine> | ALTER
  ann | ann | <table shop.mine> | DROP
  ann | ann | <table shop.mine> | SELECT
  ann | ann | <table shop.mine> | MODIFY
  ann | ann | <table shop.mine> | AUTHORIZE
DROP TABLE shop.mine
CREATE TABLE shop.mine (k int PRIMARY KEY)
LIST ALL OF 'Bob Lee'
REVOKE ALL ON shop.orders FROM ann

-- A dropped role leaves nothing for a later one of its name.
DROP ROLE readers
CREATE ROLE readers
LIST ALL OF ann
  role text | username text | resource text | permission text
  ann | ann | <keyspace shop> | CREATE
LIST ALL OF readers
DROP USER boss
  ! Cannot DROP primary role
DROP USER nobody
  ! nobody doesn't exist
DROP USER IF EXISTS nobody
DROP TABLE system_auth.roles
  ! DROP
DROP USER ann
LOGIN ann a
  ! incorrect

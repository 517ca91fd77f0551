<?xml version="1.0" encoding="UTF-8"?>
<clientProperties>
  <datastores>
    <dataStore>
      <name>cassandra</name>
      <schemas>
        <schema>
          <name>Kundera</name>
          <tables>
            <table>
              <name>PageHits</name>
              <properties>
                <property name="default.validation.class" value="CounterColumnType"/>
              </properties>
            </table>
          </tables>
        </schema>
      </schemas>
    </dataStore>
  </datastores>
</clientProperties>

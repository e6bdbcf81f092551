<!--
  Names that are keywords, start with digits, collide or look like code.
-->
<workflow-process>
  <name>mod</name>
  <wdos>
    <wdo>
      <wdo-name>Option</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>type</attribute-name>
          <type>STRING</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
    <wdo>
      <wdo-name>set</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>type</attribute-name>
          <type>INT32</type>
        </attribute>
        <attribute>
          <attribute-name>self</attribute-name>
          <type>INT32</type>
        </attribute>
        <attribute>
          <attribute-name>3rd</attribute-name>
          <type>INT32</type>
        </attribute>
        <attribute>
          <attribute-name>aB</attribute-name>
          <type>INT32</type>
        </attribute>
        <attribute>
          <attribute-name>a_b</attribute-name>
          <type>INT32</type>
        </attribute>
        <attribute>
          <attribute-name>größe</attribute-name>
          <type>INT32</type>
        </attribute>
        <attribute>
          <attribute-name>run</attribute-name>
          <type>INT32</type>
        </attribute>
        <attribute>
          <attribute-name>has_x</attribute-name>
          <type>INT32</type>
        </attribute>
        <attribute>
          <attribute-name>x</attribute-name>
          <type>INT32</type>
        </attribute>
      </attributes>
    </wdo>
    <wdo is-list-wdo="true">
      <wdo-name>run</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>Self</attribute-name>
          <type>STRING</type>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <automatic-activity id="a0">
      <name>type</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="type">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="type">
              <field name="type">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a1">
      <name>Self</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="Self">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="Self">
              <field name="Self">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a2">
      <name>3rd try</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="3rd try">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="3rd try">
              <field name="3rd try">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a3">
      <name>Option</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="Option">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="Option">
              <field name="Option">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a4">
      <name>Event</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="Event">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="Event">
              <field name="Event">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a5">
      <name>a-b</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="a-b">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="a-b">
              <field name="a-b">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a6">
      <name>a b</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="a b">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="a b">
              <field name="a b">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a7">
      <name>A_B</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="A_B">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="A_B">
              <field name="A_B">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a8">
      <name>Größe</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="Größe">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="Größe">
              <field name="Größe">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a9">
      <name>?!</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="?!">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="?!">
              <field name="?!">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a10">
      <name>run</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="run">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="run">
              <field name="run">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a11">
      <name>host</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="host">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="host">
              <field name="host">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a12">
      <name>set x</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="set x">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="set x">
              <field name="set x">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a13">
      <name>x</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="x">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="x">
              <field name="x">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="a14">
      <name>fn&quot;,&quot;]; panic!(); //</name>
      <description>
        <localized-text><locale language="en">```
        compile_error!(&quot;text&quot;);
        ``` &lt;script> [link] */</locale></localized-text>
      </description>
      <bpo-mapping method-name="fn&quot;,&quot;]; panic!(); //">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="fn&quot;,&quot;]; panic!(); //">
              <field name="fn&quot;,&quot;]; panic!(); //">
                <base-type type="STRING"><wdo-attribute wdo-name="Option" name="type"/></base-type>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <event-wait-activity id="Idle">
      <event-wait>
        <events>
          <event event-class="1st" event-type="self">
            <event-match-attribute wdo-name="Option" name="type"/>
            <event-field name="key"><wdo-attribute wdo-name="set" name="type"/></event-field>
            <event-field name="host"><wdo-attribute wdo-name="set" name="self"/></event-field>
            <event-field name="event"><wdo-attribute wdo-name="set" name="3rd"/></event-field>
            <event-field name="type"><wdo-attribute wdo-name="set" name="aB"/></event-field>
          </event>
          <event event-class="A" event-type="B_C"/>
          <event event-class="A_B" event-type="C"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="0" from-activity-idref="start" to-activity-idref="a0"/>
    <transition id="1" from-activity-idref="a0" to-activity-idref="a1"/>
    <transition id="2" from-activity-idref="a1" to-activity-idref="a2"/>
    <transition id="3" from-activity-idref="a2" to-activity-idref="a3"/>
    <transition id="4" from-activity-idref="a3" to-activity-idref="a4"/>
    <transition id="5" from-activity-idref="a4" to-activity-idref="a5"/>
    <transition id="6" from-activity-idref="a5" to-activity-idref="a6"/>
    <transition id="7" from-activity-idref="a6" to-activity-idref="a7"/>
    <transition id="8" from-activity-idref="a7" to-activity-idref="a8"/>
    <transition id="9" from-activity-idref="a8" to-activity-idref="a9"/>
    <transition id="10" from-activity-idref="a9" to-activity-idref="a10"/>
    <transition id="11" from-activity-idref="a10" to-activity-idref="a11"/>
    <transition id="12" from-activity-idref="a11" to-activity-idref="a12"/>
    <transition id="13" from-activity-idref="a12" to-activity-idref="a13"/>
    <transition id="14" from-activity-idref="a13" to-activity-idref="a14"/>
    <transition id="15" from-activity-idref="a14" to-activity-idref="Idle"/>
    <transition id="16" from-activity-idref="Idle" to-activity-idref="end"/>
  </transitions>
</workflow-process>

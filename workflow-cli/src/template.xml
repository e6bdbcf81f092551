<?xml version="1.0" encoding="UTF-8"?>
<!-- A small order is shipped at once. A large one waits for approval first. -->
<workflow-process>
  <name>{name}</name>

  <!-- The data. Whoever starts the process supplies what is required at enactment. -->
  <wdos>
    <wdo>
      <wdo-name>Order</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>id</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>quantity</attribute-name>
          <type>INT32</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
  </wdos>

  <activities>
    <start-process-activity id="start">
      <!-- An XOR split follows the first of these transitions whose condition holds. -->
      <split type="xor">
        <transition-id idref="large"/>
        <transition-id idref="small"/>
      </split>
    </start-process-activity>

    <!-- The process rests here until ORDER.APPROVED is raised with the order's id as its key. -->
    <event-wait-activity id="approval">
      <name>Wait for approval</name>
      <event-wait>
        <events>
          <event event-class="ORDER" event-type="APPROVED">
            <event-match-attribute wdo-name="Order" name="id"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>

    <!-- An automatic activity calls a method of your program. -->
    <automatic-activity id="ship">
      <name>Ship the order</name>
      <join type="xor"/>
      <bpo-mapping method-name="ship">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Order" name="id"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>

    <end-process-activity id="end"/>
  </activities>

  <transitions>
    <transition id="large" from-activity-idref="start" to-activity-idref="approval">
      <condition>
        <expression data-item-lhs="Order.quantity" operation="&gt;" data-item-rhs="10"/>
      </condition>
    </transition>
    <!-- Without a condition, a transition is always eligible. -->
    <transition id="small" from-activity-idref="start" to-activity-idref="ship"/>
    <transition id="approved" from-activity-idref="approval" to-activity-idref="ship"/>
    <transition id="shipped" from-activity-idref="ship" to-activity-idref="end"/>
  </transitions>
</workflow-process>

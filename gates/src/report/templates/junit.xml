{% macro timed(it) %}{% if it.milliseconds is not none %} time="{{ (it.milliseconds / 1000)|decimals(3) }}"{% endif %}{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Sharpgate">
  <testsuite name="qualification" tests="1" failures="{{ 0 if may_ship else 1 }}" errors="0" skipped="0">
    <testcase classname="qualification" name="the commit may ship">
      {% if not may_ship %}
      <failure message="{{ headline }}">{{ reasons|join("\n") }}</failure>
      {% endif %}
    </testcase>
  </testsuite>
  {% for gate in gates %}
  {% set own = "failure" if gate.standing == "failed" else none if gate.standing == "passed" else "error" if gate.is_required else "skipped" %}
  <testsuite name="{{ gate.name }}" tests="{{ 1 + gate.findings|length + gate.passes|length }}" failures="{{ (own == 'failure')|int + gate.findings|length }}" errors="{{ (own == 'error')|int }}" skipped="{{ (own == 'skipped')|int + (0 if gate.is_current else gate.passes|length) }}">
    <testcase classname="{{ gate.name }}" name="the gate has passed on this commit">
      {% if own %}
      <{{ own }} message="{{ gate.standing }}: {{ gate.why }}"/>
      {% endif %}
    </testcase>
    {% for it in gate.findings %}
    <testcase classname="{{ gate.name }}" name="{{ it.title }}{{ ' in ' ~ it.file if it.file }}"{{ timed(it) }}>
      <failure type="{{ it.rule }}" message="{{ it.message or it.title }}">
        {% if it.file %}
In: {{ it.file }}{{ ":" ~ it.line if it.line }}
        {% endif %}
        {% for label, text in it.facts %}
{{ label }}: {{ text }}
        {% endfor %}
        {% if it.command %}
Run: {{ it.command }}
        {% endif %}
{{ it.diff.text if it.diff else it.listing or "" }}</failure>
    </testcase>
    {% endfor %}
    {% for it in gate.passes %}
    <testcase classname="{{ gate.name }}" name="{{ it.name }}"{{ timed(it) }}>{% if not gate.is_current %}<skipped message="the evidence is {{ gate.standing }}"/>{% endif %}</testcase>
    {% endfor %}
  </testsuite>
  {% endfor %}
</testsuites>

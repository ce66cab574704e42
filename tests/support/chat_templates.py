"""Chat templates of an invented model, one for each way to spell a call."""

_FRAME = """\
{%- if tools %}<|tools|>{{ tools | tojson }}<|stop|>{% endif %}
{%- for message in messages %}<|{{ message.role }}|>
{%- if message.reasoning_content %}<muse>{{ message.reasoning_content }}</muse>{% endif %}
{{- message.content }}
{%- if message.tool_calls %}BEFORE
{%- for each in message.tool_calls %}
{%- set name, arguments = each.function.name, each.function.arguments %}CALL{% endfor %}AFTER
{%- endif %}<|stop|>
{%- endfor %}
{%- if add_generation_prompt %}<|assistant|>{% endif %}"""
_TEXT = "{{ value if value is string else value | tojson }}"


def template(call, before="", after=""):
    return _FRAME.replace("CALL", call).replace("BEFORE", before).replace("AFTER", after)


def _each_argument(text, joint=""):
    last = "{% if not loop.last %}" + joint + "{% endif %}"
    return "{% for key, value in arguments.items() %}" + text + last + "{% endfor %}"


_COMMA = "{{ ', ' if not loop.last }}"
_ELEMENT = """\
{%- macro inside(value) %}
{%- if value is mapping %}
{%- for key, each in value.items() %}<{{ key }}>{{ inside(each) }}</{{ key }}>{% endfor %}
{%- elif value is iterable and value is not string %}
{%- for each in value %}<li>{{ inside(each) }}</li>{% endfor %}
{%- else %}TEXT{% endif %}
{%- endmacro %}""".replace("TEXT", _TEXT)

JSON = template('<do>{{ {"tool": name, "with": arguments} | tojson }}</do>')
TAGS = template(
    "<do={{ name }}>" + _each_argument("<set={{ key }}>\n\n" + _TEXT + "\n</set>") + "</do>"
)
TEMPLATES = {
    "json": JSON,
    "json list": template("{{ each.function | tojson }}" + _COMMA, "[RUN][", "]"),
    "bare json": template('{{ {"name": name, "parameters": arguments} | tojson }}'),
    "name as key": template("{{ {name: arguments} | tojson }}" + _COMMA, "<all>[", "]</all>"),
    "name and json": template(
        "<|do|>{{ name }}#{{ loop.index }}<|with|>{{ arguments | tojson }}<|done|>",
        "<|plan|>",
        "<|planned|>",
    ),
    "arguments as text": template("<do>{{ name + '\\n' + arguments }}</do>"),
    "own quotes": template(
        "<do>{{ name }}{{ '{' }}"
        + _each_argument(
            "{{ key }}:{{ '<q>' + value + '<q>' if value is string else value | tojson }}", ","
        )
        + "}</do>"
    ),
    "tags": TAGS,
    "typed tags": template(
        '<do name="{{ name }}">'
        + _each_argument('<set name="{{ key }}" text="{{ value is string }}">' + _TEXT + "</set>")
        + "</do>"
    ),
    "elements": _ELEMENT + template('<do name="{{ name }}">{{ inside(arguments) }}</do>'),
    "pythonic": template(
        "{{ name }}(" + _each_argument("{{ key }}={{ value | tojson }}", ", ") + ")" + _COMMA,
        "<|run|>[",
        "]<|ran|>",
    ),
    "pythonic, all quoted": template(
        "{{ name }}(" + _each_argument('{{ key }}="{{ value }}"', ", ") + ")" + _COMMA, "[", "]"
    ),
}
WITHOUT_TOOLS = (
    "{% for message in messages %}<|{{ message.role }}|>{{ message.content }}<|stop|>{% endfor %}"
    "{% if add_generation_prompt %}<|assistant|>{% endif %}"
)

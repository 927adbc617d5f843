{% test no_orphans(model, columns=none, to=none, fields=none, to_where=none, max_share=none) %}
    {{ return(winnow._check('no_orphans', model, dict(
        columns=columns, to=to, fields=fields, to_where=to_where, max_share=max_share
    ), kwargs)) }}
{% endtest %}

"""The functions that NebulaGraph has, compiled here or not. To call any other is a syntax error."""

from graphstore.tokens import words

_BY_ARGUMENTS = {
    0: words("e pi rand rand32 rand64 now score uuid"),
    1: words("""
        abs floor ceil round sqrt cbrt exp exp2 log log2 log10 radians sin asin cos acos tan atan sign rand32 rand64
        lower tolower upper toupper length trim ltrim rtrim reverse tostring toboolean tofloat tointeger toset hash size
        id tags labels properties type typeid src dst none_direct_dst none_direct_src rank startnode endnode head last
        keys nodes tail relationships hassameedgeinpath hassamevertexinpath reversepath is_edge json_extract exists
    """),
    2: words("""
        bit_and bit_or bit_xor round hypot pow rand32 rand64 strcasecmp left right split substr substring range
        none_direct_dst extract
    """),
    3: words("round replace lpad rpad substr substring range datasetrowcol"),
}
_FEWEST_ARGUMENTS = {"coalesce": 1, "concat": 1, "concat_ws": 2, "udf_is_in": 2, "cos_similarity": 2}


def is_function(name: str, arguments: int) -> bool:
    if name in _FEWEST_ARGUMENTS:
        return arguments >= _FEWEST_ARGUMENTS[name]
    return name in _BY_ARGUMENTS.get(arguments, ()) or name.startswith(("st_", "s2_"))

from poetstudio.prosody.lattice import compiled


def test_a_function_is_compiled_even_where_it_cannot_be_cached():
    # numba finds no place for a function with no file, as it finds none in a read-only home.
    assert compiled(eval("lambda x: x + 1"))(1) == 2

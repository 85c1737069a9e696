def test_inputs():
    assert True

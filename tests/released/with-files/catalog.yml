units: [{id: archer}, {id: scout}]

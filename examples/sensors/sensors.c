/* A CPython extension that turns a thermometer's raw counts into degrees Celsius. */
#include <Python.h>
#include <math.h>

typedef struct {
    long zero_count;
    long full_count;
    double low_degrees;
    double highDegrees;
    double trim_gain;
    double trim_offset;
    double step_degrees;
} Calibration;

static const Calibration factory_calibration = {0, 1023, -40.0, 125.0, 1.0, -0.25, 0.5};

static long clamp_count(const Calibration *calibration, long count)
{
    return Py_MAX(calibration->zero_count, Py_MIN(count, calibration->full_count));
}

static double scale_count(const Calibration *calibration, long count)
{
    double count_span = (double)(calibration->full_count - calibration->zero_count);
    double degree_span = calibration->highDegrees - calibration->low_degrees;
    double share = (double)(count - calibration->zero_count) / count_span;
    double degrees = calibration->low_degrees + share * degree_span;

    degrees = degrees * calibration->trim_gain + calibration->trim_offset;
    return round(degrees / calibration->step_degrees) * calibration->step_degrees;
}

static PyObject *py_to_celsius(PyObject *module, PyObject *args)
{
    long count;

    if (!PyArg_ParseTuple(args, "l:to_celsius", &count))
        return NULL;
    count = clamp_count(&factory_calibration, count);
    return PyFloat_FromDouble(scale_count(&factory_calibration, count));
}

static PyMethodDef module_methods[] = {
    {"to_celsius", py_to_celsius, METH_VARARGS, "to_celsius(count, /)\n--\n\nConvert a count."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef module_definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "sensors",
    .m_methods = module_methods,
};

PyMODINIT_FUNC PyInit_sensors(void)
{
    return PyModule_Create(&module_definition);
}

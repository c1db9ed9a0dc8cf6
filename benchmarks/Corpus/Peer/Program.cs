using BenchmarkDotNet.Configs;
using BenchmarkDotNet.Environments;
using BenchmarkDotNet.Jobs;
using BenchmarkDotNet.Running;
using BenchmarkDotNet.Toolchains.CsProj;
using BenchmarkDotNet.Toolchains.DotNetCli;

// BenchmarkDotNet 0.15.8 throws on a runtime that it does not know. The older name only gets it past its check of the SDK:
// the toolchain decides what is built and run.
var toolchain = CsProjCoreToolchain.From(new NetCoreAppSettings("net11.0", null, ".NET 11.0"));
var job = Job.Default.WithRuntime(CoreRuntime.Core10_0).WithToolchain(toolchain).AsMutator();

BenchmarkSwitcher.FromAssembly(typeof(Program).Assembly).Run(args, DefaultConfig.Instance.AddJob(job));
